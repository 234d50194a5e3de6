package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.Witnesses;
import io.github.witnesskit.testing.Programs;
import io.github.witnesskit.testing.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles each Java example of the manual, and checks the samples of README and glossary. */
class DocsTest {
  private static final Path ROOT = Path.of("..");
  private static final String IMPORTS =
      Stream.of(
              "io.github.witnesskit",
              "io.github.witnesskit.yaml",
              "io.github.witnesskit.graphml",
              "io.github.witnesskit.smackd",
              "io.github.witnesskit.boogie",
              "io.github.witnesskit.replay",
              "io.github.witnesskit.viewer",
              "java.util",
              "java.nio.file",
              "java.time")
          .map(name -> "import " + name + ".*;")
          .collect(joining());

  @TempDir Path directory;

  @Test
  void eachJavaExampleCompiles() throws IOException {
    List<String> arguments =
        new ArrayList<>(List.of("-encoding", "UTF-8", "-d", directory.toString()));
    int examples = 0;
    for (Path page : pages()) {
      if (page.startsWith(ROOT.resolve("docs/guides"))) {
        continue; // These have whole programs, which GuidesTest runs.
      }
      for (String block : blocks(page, "java")) {
        String name = page.getFileName().toString().replaceAll("\\W", "_") + "_" + ++examples;
        Map<Boolean, String> isImport =
            block
                .lines()
                .collect(
                    Collectors.partitioningBy(line -> line.startsWith("import "), joining("\n")));
        String source =
            IMPORTS
                + isImport.get(true)
                + "class "
                + name
                + " { Task task; Witness witness; void run() throws Exception {\n"
                + isImport.get(false)
                + "\n}}";
        arguments.add(Scratch.write(directory, name + ".java", source).toString());
      }
    }
    Programs.javac(arguments.toArray());
    assertThat(examples).isGreaterThan(5);
  }

  @Test
  void theReadmesCommandWritesTheWaypointThatItShows() throws IOException {
    Path readme = ROOT.resolve("README.md");
    String command =
        blocks(readme, "sh").get(0).replace("\\\n", "").lines().findFirst().orElseThrow();
    Object[] arguments =
        Stream.of(command.split(" +"))
            .skip(1)
            .map(
                word ->
                    word.equals("output")
                        ? directory
                        : word.startsWith("examples/") ? ROOT.resolve(word) : word)
            .toArray();

    assertThat(Run.of(arguments).status()).isEqualTo(0);
    assertThat(Files.readString(directory.resolve("witness.yml")).replace("../", ""))
        .contains(blocks(readme, "yaml").get(0).indent(2));
  }

  @Test
  void theGlossarysWitnessIsTheOneForItsProgram() throws IOException {
    Path glossary = ROOT.resolve("docs/glossary.md");
    Scratch.write(directory, "p.c", blocks(glossary, "c").get(0));
    Task task =
        Task.c()
            .baseDirectory(directory)
            .input(Path.of("p.c"))
            .property(Property.UNREACH_CALL)
            .dataModel(Task.DataModel.LP64)
            .build();

    Witnesses.of(task)
        .returned(Value.of(7), CallSite.inFile("p.c", 4, 11))
        .violation(Violation.at(CallSite.inFile("p.c", 5)))
        .writeTo(directory);

    assertThat(Files.readString(directory.resolve("witness.yml")))
        .endsWith(blocks(glossary, "yaml").get(0).indent(2));
  }

  @Test
  void eachCodeHasOneRowInTheManual() throws IOException {
    List<String> rows =
        Pattern.compile("(?m)^\\| `([a-z0-9-]+)` \\|")
            .matcher(Files.readString(ROOT.resolve("docs/reference/diagnostics.md")))
            .results()
            .map(row -> row.group(1))
            .toList();

    assertThat(rows)
        .containsExactlyElementsIn(Stream.of(Code.values()).map(Code::toString).toList());
  }

  /**
   * Each module's tests run in a JVM of their own, so this reads their sources. A code counts if
   * one expects it: as {@code Code.X}, or as the manual spells it; a single word in quotes or
   * brackets.
   */
  @Test
  void eachCodeIsExpectedByATest() throws IOException {
    StringBuilder tests = new StringBuilder();
    for (String module : Scratch.list(ROOT)) {
      Path sources = ROOT.resolve(module).resolve("src/test/java");
      try (Stream<Path> files = Files.isDirectory(sources) ? Files.walk(sources) : Stream.empty()) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          tests.append(file.endsWith("DocsTest.java") ? "" : Files.readString(file));
        }
      }
    }
    Set<Code> untested = EnumSet.allOf(Code.class);

    untested.removeIf(
        code -> {
          String word = code.name().contains("_") ? "\\b%2$s\\b" : "[\"\\[]%2$s[\"\\]]";
          return Pattern.compile(("Code\\.%s\\b|" + word).formatted(code.name(), code))
              .matcher(tests)
              .find();
        });

    assertThat(untested).isEmpty();
  }

  static List<Path> pages() throws IOException {
    try (Stream<Path> files = Files.walk(ROOT.resolve("docs"))) {
      Stream<Path> docs = files.filter(file -> file.toString().endsWith(".md")).sorted();
      return Stream.concat(Stream.of(ROOT.resolve("README.md")), docs).toList();
    }
  }

  static List<String> blocks(Path page, String language) throws IOException {
    return Pattern.compile("(?s)```" + language + "\n(.*?)```")
        .matcher(Files.readString(page))
        .results()
        .map(block -> block.group(1))
        .toList();
  }
}
