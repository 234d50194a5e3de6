package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import io.github.witnesskit.testing.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Holds the source of all modules to the architecture that docs/development.md shows. */
class ArchitectureTest {
  private static final String ROOT = "io.github.witnesskit";

  /**
   * The packages that users see. Each holds both the types that the packages below it speak in, and
   * these entry points, which call those packages.
   */
  private static final Map<String, Set<String>> ENTRY_POINTS =
      Map.of(
          ROOT,
          Set.of("Witnesses", "Invariants", "Lint", "EventFile", "Markers"),
          ROOT + ".replay",
          Set.of("Replay"));

  private static final Pattern USE =
      Pattern.compile("(?<!@link |package )(io\\.github\\.witnesskit[a-z.]*)\\.([A-Z]\\w*)");

  /** The text of each file, by its package and then its name. */
  private final Map<String, Map<String, String>> packages = new TreeMap<>();

  @BeforeEach
  void readTheSources() throws IOException {
    for (String module : Scratch.list(Path.of(".."))) {
      Path sources = Path.of("..", module, "src/main/java");
      if (Files.exists(sources.resolve("module-info.java"))) {
        try (Stream<Path> files = Files.walk(sources.resolve("io"))) {
          for (Path file : files.filter(Files::isRegularFile).toList()) {
            packages
                .computeIfAbsent(
                    sources.relativize(file.getParent()).toString().replaceAll("[/\\\\]", "."),
                    name -> new TreeMap<>())
                .put(file.getFileName().toString().replace(".java", ""), Files.readString(file));
          }
        }
      }
    }
    assertThat(packages).containsKey(ROOT + ".source.c");
  }

  @Test
  void packagesDependInOneDirection() {
    Set<String> remaining = new TreeSet<>(packages.keySet());
    remaining.removeAll(ENTRY_POINTS.keySet());
    boolean shrank = true;
    while (shrank) {
      shrank = remaining.removeIf(name -> Collections.disjoint(usedBy(name).keySet(), remaining));
    }
    assertWithMessage("packages in a cycle, or above one").that(remaining).isEmpty();
  }

  @Test
  void noPackageCallsBackIntoAnEntryPointOfItsModule() {
    for (String name :
        List.of("events", "expression", "io", "lint", "literal", "resolve", "source")) {
      assertNoneUses(ROOT + "." + name, ROOT);
    }
    assertNoneUses(ROOT + ".replay.", ROOT + ".replay");
  }

  @Test
  void theLanguagesKnowNothingOfEachOther() {
    assertThat(usedBy(ROOT + ".source.c")).doesNotContainKey(ROOT + ".source.java");
    assertThat(usedBy(ROOT + ".source.java")).doesNotContainKey(ROOT + ".source.c");
    assertThat(usedBy(ROOT + ".replay.c")).doesNotContainKey(ROOT + ".replay.jvm");
    assertThat(usedBy(ROOT + ".replay.jvm")).doesNotContainKey(ROOT + ".replay.c");
  }

  @Test
  void formatsOpenNoSourceAndInputsKnowNoFormat() {
    for (String format : List.of(ROOT + ".yaml", ROOT + ".graphml")) {
      assertThat(usedBy(format).keySet()).containsNoneOf(ROOT + ".source", ROOT + ".resolve");
      assertThat(usedBy(ROOT + ".smackd")).doesNotContainKey(format);
    }
  }

  @Test
  void eachPackageSaysItsJob() {
    packages.forEach(
        (name, files) -> assertWithMessage(name).that(files.keySet()).contains("package-info"));
  }

  @Test
  void eachFileHasANameOfItsOwn() {
    assertThat(
            packages.values().stream()
                .flatMap(files -> files.keySet().stream())
                .filter(name -> !name.equals("package-info")))
        .containsNoDuplicates();
  }

  private void assertNoneUses(String prefix, String api) {
    for (String name : packages.keySet()) {
      if (name.startsWith(prefix)) {
        assertWithMessage(name)
            .that(usedBy(name).getOrDefault(api, Set.of()))
            .containsNoneIn(ENTRY_POINTS.get(api));
      }
    }
  }

  /** The types of other packages that a package imports. */
  private Map<String, Set<String>> usedBy(String name) {
    Map<String, Set<String>> used = new TreeMap<>();
    for (String text : packages.get(name).values()) {
      for (Matcher use = USE.matcher(text); use.find(); ) {
        used.computeIfAbsent(use.group(1), key -> new TreeSet<>()).add(use.group(2));
      }
    }
    used.remove(name);
    return used;
  }
}
