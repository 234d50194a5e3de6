package io.github.witnesskit.source.java.throwing;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.java.IndexedJava;
import io.github.witnesskit.source.java.syntax.JavaFile;
import io.github.witnesskit.testing.Scratch;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ThrowingTest {
  @TempDir Path directory;

  private static JavaFile file(IndexedJava java) {
    return java.facts().files().file(java.main());
  }

  /** The last piece of the statement on a line. */
  private static Suspect suspectOn(IndexedJava java, int line) throws SourceException {
    List<Suspect> suspects = java.facts().throwing().suspectsOn(file(java), line);
    return suspects.get(suspects.size() - 1);
  }

  private static Hazards hazardsOn(IndexedJava java, int line) throws SourceException {
    return java.facts().throwing().hazardsOf(suspectOn(java, line));
  }

  /** Follows the Error that line 2 creates. */
  private static Optional<Throwing.Throwers> throwers(IndexedJava java) throws SourceException {
    Suspect.Creation creation = suspectOn(java, 2).creationsOf("java.lang.Error").get(0);
    return java.facts()
        .throwing()
        .throwersOf(creation, List.of(new Frame("Main", "main", 2, file -> true)), 0);
  }

  @Test
  void onlyADivisorThatMayBeZeroRaises() throws Exception {
    IndexedJava java = IndexedJava.ofBody(directory, "int y = 0;\nint a = 1 / y;\nint b = y / 2;");

    assertThat(hazardsOn(java, 3).mayRaise("java.lang.ArithmeticException")).isTrue();
    assertThat(hazardsOn(java, 3).mayCall()).isFalse();
    assertThat(hazardsOn(java, 4).isInert()).isTrue();
  }

  @Test
  void aCallOnANewObjectRunsOnlyItsMethod() throws Exception {
    Hazards hazards =
        hazardsOn(IndexedJava.ofBody(directory, "Object o = new Object();\no.hashCode();"), 3);

    assertThat(hazards.mayCall("hashCode")).isTrue();
    assertThat(hazards.mayCall("toString")).isFalse();
    assertThat(hazards.mayRaise("java.lang.NullPointerException")).isFalse();
  }

  @Test
  void aThrowableIsFollowedThroughVariables() throws Exception {
    IndexedJava java =
        IndexedJava.ofBody(directory, "Error e = new Error();\nError f = e; throw f;");

    assertThat(java.texts(throwers(java).orElseThrow().statements())).containsExactly("throw f;");
  }

  @Test
  void aThrowableIsLostInCodeOutsideTheTask() throws Exception {
    assertThat(throwers(IndexedJava.ofBody(directory, "Error e = new Error();\nFar.take(e);")))
        .isEmpty();
  }

  @Test
  void onlyACatchThatDoesNotThrowKeepsAnAssertion() throws Exception {
    IndexedJava java =
        IndexedJava.ofBody(
            directory,
            "try { assert false; }\ncatch (Error e) {}\ntry { assert false; } catch (Error e) { throw e; }");

    assertThat(java.facts().throwing().catchOfAssertion(file(java), 2))
        .isEqualTo(OptionalInt.of(3));
    assertThat(java.facts().throwing().catchOfAssertion(file(java), 4))
        .isEqualTo(OptionalInt.empty());
  }

  @Test
  void superclassesAreFollowedThroughTheTask() throws Exception {
    Scratch.write(
        directory, "p/Bad.java", "package p; public class Bad extends IllegalStateException {}");
    Throwing throwing =
        IndexedJava.of(
                directory,
                "import p.Bad; class Main { class A extends Bad {} class B extends Error {} Object o = new A() {}; }")
            .facts()
            .throwing();

    assertThat(throwing.ancestorInJdk("Main$A")).hasValue(IllegalStateException.class);
    assertThat(throwing.ancestorInJdk("Main$1")).hasValue(IllegalStateException.class);
    assertThat(throwing.ancestorInJdk("Main$B")).hasValue(Error.class);
    assertThat(throwing.ancestorInJdk("far.Away")).isEmpty();
  }
}
