package io.github.witnesskit.replay.c;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.Task.DataModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** An assume or assert that a program only declares takes the type that the program gives it. */
class CAssumeTest {
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({
    "long long, 1LL << 32, 0",
    "unsigned long, 1UL << 63, 0",
    "int, 1, 1LL << 32",
    "_Bool, 256, 0",
    "char, -1, 256",
    "unsigned short, 256, 65536",
    "float, 0.5, 1e-300",
    "double, 1e-300, -0.0",
    "const void *, (void *) (1L << 32), 0",
    "wide, 1LL << 32, 0",
    "'', 1LL << 32, 0.0"
  })
  void anArgumentIsConvertedToTheDeclaredType(String type, String holds, String fails)
      throws IOException {
    CSubject s =
        program(
            """
            typedef long long wide; void __VERIFIER_assume(%s); int __VERIFIER_assert(%1$s);
            int main(void) { __VERIFIER_assume(%s); __VERIFIER_assert(%2$s);
              if (INPUT@a) __VERIFIER_assume(%s);
              @b__VERIFIER_assert(%3$s); }"""
                .formatted(type, holds, fails));
    s.confirms("a = 0", "b !");
    assertThat(s.replay().validate(s.witness("a = 1", "b !")).toString())
        .contains("an assume failed");
  }

  @ParameterizedTest
  @EnumSource
  void eachCallGoesByTheDeclarationInItsScope(DataModel model) throws IOException {
    Files.writeString(
        directory.resolve("q.c"), "void undeclared(long long v) { __VERIFIER_assume(v); }");
    program(
            """
            void undeclared(long long);
            int main(void) { void __VERIFIER_assume(long long); long long v = INPUT@a;
              undeclared(v << 32); __VERIFIER_assume(({ __VERIFIER_assume(v); v << 32; })@b); @cFAIL; }""")
        .with(model)
        .confirms("a = 1", "b enter", "c !");
  }

  @Test
  void theProgramsOwnDefinitionCounts() throws IOException {
    program(
            "static void __VERIFIER_assume(long v) {}\nint main(void) { __VERIFIER_assume(0); @aFAIL; }")
        .confirms("a !");
  }

  @Test
  void anUnknownTypeDecidesNothing() throws IOException {
    program(
            "void __VERIFIER_assume(_Complex double);\nint main(void) { __VERIFIER_assume(1); @aFAIL; }")
        .leavesUndecided("the type of the argument of __VERIFIER_assume", "a !");
    program(
            "void __VERIFIER_assume(long), (*f)(long) = __VERIFIER_assume;\nint main(void) { f(1L << 32); @aFAIL; }")
        .leavesUndecided("through a pointer", "a !");
  }

  private CSubject program(String text) throws IOException {
    return new CSubject(directory, text);
  }
}
