package io.github.witnesskit.source.expression;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static io.github.witnesskit.source.expression.Language.C;
import static io.github.witnesskit.source.expression.Language.JAVA;
import static io.github.witnesskit.source.expression.Parsed.code;
import static io.github.witnesskit.source.expression.Parsed.refusal;

import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.testing.Arbitrary;
import io.github.witnesskit.testing.Programs;
import io.github.witnesskit.testing.Scratch;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class GeneratedExpressionsTest {
  /** In a form, # is a smaller expression and _ may be blanks or a comment. */
  private static final List<String> FORMS =
      List.of(
          "#_+ #",
          "# -_ #",
          "#_^_#",
          "(_#_)",
          "- #",
          "~_#",
          "(_short_)_#",
          "a_[_(#)_&_1_]",
          "((#)_<=_(#)_&&_x_!=_y_?_#_:_#)");

  private static final List<String> LEAVES =
      List.of(
          "x", "y", "7", "017", "0x1F", "0b101", "'\\''", "'\t'", "(int)_0x1.8p3", "(int) 2.5e+1f");
  private static final List<String> C_LEAVES =
      List.of("*&x", "(T)~y", "(int) sizeof_\"é\\\\\"_\"/*\"", "L'é'", "(x_,_y)", "\"\t1\"[1]");
  private static final List<String> JAVA_LEAVES =
      List.of("a_._length", "'é'", "é", "(\"\\u00e9/*\".equals(\"é/*\") ? 1 : 2)");
  private static final List<String> BLANKS =
      List.of("", "", " ", "\n", "\r\n\t", "/* x++ \" é */", "// f() '\n");

  private final Arbitrary arbitrary = new Arbitrary(13);

  @TempDir Path directory;

  @ParameterizedTest
  @EnumSource
  void printedCodeParsesAlike(Language language) throws Exception {
    for (int i = 0; i < 1000; i++) {
      String text = generate(language, 4);
      String code = code(text, language);
      assertThat(code).matches("[ -~]+");
      assertThat(code(code, language)).isEqualTo(code);
      PureExpression first = Parsed.of(text, language);
      PureExpression second = Parsed.of(code, language);
      assertThat(second.names()).isEqualTo(first.names());
      assertThat(second.constants()).containsAtLeastElementsIn(first.constants()).inOrder();
    }
  }

  @ParameterizedTest
  @EnumSource
  void anySideEffectIsRefused(Language language) {
    List<String> effects =
        List.of(
            "x++",
            "--x",
            "(x = 1)",
            "(x >>= 1)",
            "f()",
            "f(x)",
            "a.f(x)",
            "(f)(x)()",
            "({ x; })",
            "new T()");
    for (int i = 0; i < 1000; i++) {
      String text = arbitrary.oneOf(effects);
      for (int level = arbitrary.below(4); level > 0; level--) {
        String form = arbitrary.oneOf(FORMS);
        int hole = arbitrary.below(2) == 0 ? form.indexOf('#') : form.lastIndexOf('#');
        text =
            fill(form.substring(0, hole), language, 1)
                + text
                + fill(form.substring(hole + 1), language, 1);
      }
      assertThat(refusal(text, language).kind()).isEqualTo(SourceException.Kind.BAD_EXPRESSION);
    }
  }

  @ParameterizedTest
  @EnumSource
  void anyTextIsParsedOrRefused(Language language) {
    List<String> parts =
        List.of(
            "( ( ) ) [ ] < > >> ? : , . -> - * & ! x x T 1 1. ' \" \"\"\" \\ \\u \\result \\at( \\old( ,Old) /* */ // int void this class super instanceof sizeof struct const equals("
                .split(" ", -1));
    for (int i = 0; i < 20_000; i++) {
      StringBuilder text = new StringBuilder();
      for (int n = arbitrary.below(9); n > 0; n--) {
        text.append(arbitrary.below(40) == 0 ? arbitrary.text() : arbitrary.oneOf(parts));
        text.append(" ".repeat(arbitrary.below(2)));
      }
      try {
        assertWithMessage("%s", text).that(code(text.toString(), language)).matches("[ -~]+");
      } catch (SourceException refused) {
        assertThat(refused.reason()).contains("at character");
      }
    }
  }

  @Test
  void javacEvaluatesTheCodeAsTheOriginal() throws Exception {
    String program =
        "class Main { public static void main(String[] args) { int x = 3, y = -8, é = 2; int[] a = {5, 6};\n%s}}";
    Scratch.write(
        directory,
        "Main.java",
        program.formatted(comparisons(JAVA, "System.out.print((%s) == (%s) ? 1 : 0);\n")));
    assertThat(run(Programs.java(List.of("-Dfile.encoding=UTF-8", "Main.java"))))
        .isEqualTo("1".repeat(200));
  }

  @Test
  void ccEvaluatesTheCodeAsTheOriginal() throws Exception {
    String program =
        "int putchar(int); typedef char T; int main(void) { int x = 3, y = -8, a[] = {5, 6};\n%s}";
    Scratch.write(
        directory, "main.c", program.formatted(comparisons(C, "putchar('0' + ((%s) == (%s)));\n")));
    String cc = Programs.require("cc").toString();
    assertThat(run(new ProcessBuilder(cc, "-w", "-o", "main", "main.c"))).isEmpty();
    assertThat(run(new ProcessBuilder(directory.resolve("main").toString())))
        .isEqualTo("1".repeat(200));
  }

  private String comparisons(Language language, String statement) throws SourceException {
    StringBuilder statements = new StringBuilder();
    for (int i = 0; i < 200; i++) {
      String text = generate(language, 3);
      statements.append(statement.formatted(text, code(text, language)));
    }
    return statements.toString();
  }

  private String run(ProcessBuilder command) throws Exception {
    return Programs.outputOf(command.directory(directory.toFile()));
  }

  private String generate(Language language, int depth) {
    List<String> own = language == C ? C_LEAVES : JAVA_LEAVES;
    List<String> leaves = arbitrary.below(3) == 0 ? own : LEAVES;
    return fill(arbitrary.oneOf(depth == 0 ? leaves : FORMS), language, depth);
  }

  private String fill(String form, Language language, int depth) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < form.length(); i++) {
      char c = form.charAt(i);
      switch (c) {
        case '#' -> text.append(generate(language, arbitrary.below(depth)));
        case '_' -> text.append(arbitrary.oneOf(BLANKS));
        default -> text.append(c);
      }
    }
    return text.toString();
  }
}
