package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Location;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import io.github.witnesskit.testing.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the compiled classes of all modules to the architecture in docs/development.md. */
class ArchitectureTest {
  private static final String ROOT = "io.github.witnesskit";

  private static final JavaClasses PRODUCT =
      new ClassFileImporter().withImportOption(ArchitectureTest::isProduct).importPackages(ROOT);

  /**
   * Users import one package, so that has three layers: these problems at the bottom, the model,
   * and the {@link #ENTRY_POINTS} on top. Each layer is held to the rules like a package.
   */
  private static final Set<String> PROBLEMS = Set.of("Code", "Diagnostic", "InputException");

  private static final Set<String> ENTRY_POINTS =
      Set.of("Witnesses", "Invariants", "Lint", "EventFile", "Markers");

  @Test
  void theProductIsRead() {
    for (String name : List.of("Witness", "source.Outline", "replay.Replay", "viewer.Viewer")) {
      assertWithMessage(name).that(PRODUCT.contain(ROOT + "." + name)).isTrue();
    }
    assertThat(PRODUCT.contain(ArchitectureTest.class)).isFalse();
  }

  @Test
  void packagesAndLayersFormNoCycle() {
    SliceAssignment everyClass =
        new SliceAssignment() {
          @Override
          public SliceIdentifier getIdentifierOf(JavaClass type) {
            return SliceIdentifier.of(roomOf(type));
          }

          @Override
          public String getDescription() {
            return "packages, and the layers of the API";
          }
        };
    slices().assignedFrom(everyClass).should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void theModelReachesNoResolverRuleOrParser() {
    noClasses()
        .that(describe("are the model", type -> roomOf(type).equals("model")))
        .should()
        .transitivelyDependOnClassesThat(
            resideInAnyPackage(
                within(
                    "resolve",
                    "lint",
                    "task",
                    "expression",
                    "source.c",
                    "source.java",
                    "source.expression")))
        .check(PRODUCT);
  }

  @Test
  void theIndexKnowsNoWitness() {
    String[] index = within("source", "text");
    noClasses()
        .that()
        .resideInAnyPackage(index)
        .should()
        .dependOnClassesThat(
            describe(
                "are above the index",
                type -> type.getName().startsWith(ROOT) && !resideInAnyPackage(index).test(type)))
        .check(PRODUCT);
  }

  @Test
  void onlyTheIndexUsesJavaParser() {
    noClasses()
        .that()
        .resideOutsideOfPackages(within("source.java", "source.expression.java"))
        .should()
        .dependOnClassesThat()
        .resideInAPackage("com.github.javaparser..")
        .check(PRODUCT);
  }

  @Test
  void theLanguagesKnowNothingOfEachOther() {
    String[] c = within("source.c", "source.expression.c", "resolve.c", "replay.c");
    String[] java = within("source.java", "source.expression.java", "resolve.java", "replay.jvm");
    assertNoUse(c, java);
    assertNoUse(java, c);
  }

  @Test
  void formatsOpenNoSourceAndInputsKnowNoFormat() {
    String[] formats = within("yaml", "graphml");
    assertNoUse(formats, within("task", "resolve", "source.c", "source.java"));
    assertNoUse(within("smackd", "events"), formats);
  }

  @Test
  void eachPackageSaysItsJob() throws IOException {
    assertThat(Scratch.list(Path.of(".."))).contains("core");
    for (String module : Scratch.list(Path.of(".."))) {
      Path sources = Path.of("..", module, "src/main/java");
      if (!Files.exists(sources.resolve("module-info.java"))) {
        continue;
      }
      try (Stream<Path> files = Files.walk(sources.resolve("io"))) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          Path info = file.resolveSibling("package-info.java");
          assertWithMessage("%s", info).that(Files.exists(info)).isTrue();
        }
      }
    }
  }

  private static void assertNoUse(String[] users, String[] used) {
    noClasses()
        .that()
        .resideInAnyPackage(users)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(used)
        .check(PRODUCT);
  }

  /** The package of a class, or its layer if that is the API's. */
  private static String roomOf(JavaClass type) {
    if (!type.getPackageName().equals(ROOT)) {
      return type.getPackageName();
    }
    String outermost = type.getName().substring(ROOT.length() + 1).split("\\$", -1)[0];
    if (PROBLEMS.contains(outermost)) {
      return "problems";
    }
    return ENTRY_POINTS.contains(outermost) ? "entry points" : "model";
  }

  /** The patterns for some packages and all below them. */
  private static String[] within(String... packages) {
    return Stream.of(packages).map(name -> ROOT + "." + name + "..").toArray(String[]::new);
  }

  private static boolean isProduct(Location file) {
    String tests =
        ArchitectureTest.class.getProtectionDomain().getCodeSource().getLocation().getPath();
    return !file.contains(tests) && !file.contains("witnesskit/testing/");
  }
}
