package io.github.witnesskit.expression;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static io.github.witnesskit.Task.Language.C;
import static io.github.witnesskit.Task.Language.JAVA;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.expression.PureExpression.Keyword;
import io.github.witnesskit.io.Limits;
import io.github.witnesskit.source.Scope.Meaning;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class PureExpressionTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "p->next->v[i + 1].f != *&x",
        "a ? b, c : d ?: e, f",
        "(T)x + (T *)p + (T)(U)~x + (T)(int)y",
        "(T)-x * (T)*p",
        "(unsigned long long)(x) + (const T)(y)",
        "sizeof x + sizeof(struct s *[3]) + sizeof(T) * _Alignof(int)",
        "f == (int (*)(T, char *name, ...))0",
        "(T (*)[2])p",
        "(a * (const int) b)",
        "(__typeof__(x))y",
        "_Generic(x, int: 1, default: 0)",
        "0b101 + 0x1.8p-3f + 1.5L + .5e+3 + 017ull + 1e999",
        "L'\\x41' + '\\'' + \"a\\\\result\" u8\"/*=\"[0]",
        "a - -b + +c"
      })
  void takesC(String text) throws Exception {
    assertThat(code(text, C)).isEqualTo(text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "this.a[i].length >>> 2 > super.n",
        "o instanceof java.util.Map<?, ? extends T>[] ? (long) -x : (T)(y)",
        "s.equals(\"\\\\result = {\") && \"x\".equals(s)",
        "0b1_01 + 0x1.8p-3f + 1_000L + 1e3d + -2147483648",
        "c == int[].class || A.this == null",
        "\\u00e9 == '\\u00e9'",
        "(java.util.List<T<U>>) x != y",
        "record + yield"
      })
  void takesJava(String text) throws Exception {
    assertThat(code(text, JAVA)).isEqualTo(text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "x is five",
        "x +",
        "()",
        "(x",
        "x)",
        "a ? b",
        "x;",
        "x = 1",
        "x <<= 1",
        "x++",
        "--x",
        "f()",
        "f(x)",
        "a.f(x)",
        "a[0](x)",
        "k == { 1 }",
        "x /* y",
        "\"x",
        "\"x\\\"",
        "'x",
        "''",
        "\"\\q\"",
        "\"a\nb\"",
        "08",
        "1x",
        "1.2.3",
        "0x",
        "99999999999999999999",
        "x @ y",
        "x \u0001",
        "x \0",
        "#x",
        "int",
        "if",
        "\\foo",
        "\\foo(x)",
        "\\",
        "\\ result",
        "\\old",
        "\\old()",
        "\\old(x, y)",
        "\\at(x)",
        "\\at(x, Here)",
        "\\at(x, Old + 1)",
        "\\canAccess(p)",
        "\\separated(p)",
        "\\result(x)",
        "a.\\result",
        "a.\\old(x)",
        "(\\result) x",
        "x\u200b",
        "\\u0078"
      })
  void refusesInBothLanguages(String text) {
    assertThat(refusal(text, C).kind()).isEqualTo(Code.BAD_CONSTRAINT);
    assertThat(refusal(text, JAVA).kind()).isEqualTo(Code.BAD_CONSTRAINT);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(f)(x)",
        "(f)(g)(x)",
        "(f)(x) - y",
        "(*f)(x)",
        "((f))(x)",
        "sizeof (f)(x)",
        "(int)(f)(x)",
        "s.equals(t)",
        "({ 1; })",
        "(int){1}",
        "(int)<%1%>",
        "sizeof(int[n++])",
        "sizeof(int[f()])",
        "(typeof(f()))x",
        "_Pragma(\"once\") x",
        "x\n#define y\n",
        "x\n%:define y",
        "x // ??/\n + y",
        "\"??/\"\"",
        "x +\\\n+ y",
        "x /* *\\ \n/ ++ /* */",
        "1f",
        "1'000",
        "0x1e+1",
        "R\"(x)\"",
        "&&label",
        "main::x == 1"
      })
  void refusesC(String text) {
    assertThat(refusal(text, C).kind()).isEqualTo(Code.BAD_CONSTRAINT);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "new int[1]",
        "x -> x",
        "A::b",
        "switch (x) { default -> 1; }",
        "equals(x)",
        "Objects.equals(a, b)",
        "s.length()",
        "s.equals(f())",
        "f().equals(s)",
        "o instanceof T t",
        "a, b",
        "(a, b)",
        "(int x)",
        "(T)(x)()",
        "super",
        "a.<T>b",
        "x // \\u000a ++",
        "\"\\u0022 + x++ + \\u0022\"",
        "\"\\u005c\"",
        "x\\u002b\\u002b",
        "'ab'",
        "2147483648",
        "x - 2147483648",
        "1u",
        "1LL",
        "1_",
        "(@A int) x"
      })
  void refusesJava(String text) {
    assertThat(refusal(text, JAVA).kind()).isEqualTo(Code.BAD_CONSTRAINT);
  }

  @ParameterizedTest
  @EnumSource
  void saysWhatIsWrongAndWhere(Language language) {
    assertThat(refusal("x = 1", language).message())
        .isEqualTo("\"=\" at character 3 is an assignment; to compare, write ==");
    assertThat(refusal("x is five", language).message()).startsWith("\"is\" at character 3");
    assertThat(refusal("1 + f(x)", language).message())
        .startsWith("\"f\" at character 5 is a call");
    assertThat(refusal("(x", language).message()).startsWith("the expression ends at character 3");
  }

  @Test
  void onlyAKnownTypeCastsAParenthesis() throws Exception {
    assertThat(
            PureExpression.parse(
                    "(T)(x)",
                    C,
                    name -> name.equals("T") ? Meaning.TYPE : Meaning.VARIABLE,
                    Set.of())
                .names())
        .containsExactly("T", "x");
    for (Meaning meaning : Meaning.values()) {
      if (meaning != Meaning.TYPE) {
        assertThrows(
            InputException.class,
            () -> PureExpression.parse("(T)(x)", C, name -> meaning, Set.of("T")));
      }
    }
    assertThat(refusal("(T)(x)", C).message()).endsWith("write (const T)");
    assertThat(code("(T)\\result", C)).isEqualTo("(const T)(RESULT[])");
  }

  @Test
  void namesAreThoseThatMustBeInScope() throws Exception {
    assertThat(
            withPredicate("((struct s *)a)->m.n + (T)b + \\at(c, Old) + sorted(d, \"e\")", C)
                .names())
        .containsExactly("a", "T", "b", "c", "d")
        .inOrder();
    PureExpression java =
        withPredicate("a.b.c.equals((p.T<U>) d) && sorted(\\at(O.this.e, Pre), V.class)", JAVA);
    assertThat(java.names()).containsExactly("a", "p", "U", "d", "O", "V").inOrder();
    assertThat(java.predicates()).containsExactly("sorted");
  }

  @ParameterizedTest
  @EnumSource
  void replacesKeywordsAndDropsComments(Language language) throws Exception {
    String text =
        " \\return/**/<\\old(a ? b : c) // note\n&& \\separated(\\at(p, LastPrev), q, (r)) && \\canAccess(\\at(p,AnyPrev), \\at(n, Pre)) ";
    assertThat(code(text, language))
        .isEqualTo(
            "(RESULT[]) <(AT_OLD[a ? b : c]) && (SEPARATED[(AT_LAST_PREV[p]), q, (r)]) && (CAN_ACCESS[(AT_ANY_PREV[p]), (AT_PRE[n])])");
    assertThat(PureExpression.parse(text, language).keywords())
        .containsExactlyElementsIn(Keyword.values());
    assertThat(PureExpression.parse("\"\\result\"", language).keywords()).isEmpty();
  }

  @Test
  void validIsAnAccessWithoutACount() throws Exception {
    assertThat(code("!\\valid(p + 1)", C)).isEqualTo("!(CAN_ACCESS[p + 1])");
  }

  @Test
  void printsAscii() throws Exception {
    assertThat(code("\"é\t1😀\"", C)).isEqualTo("\"\\u00e9\\0111\\U0001f600\"");
    assertThat(code("é.equals(\"\"\"\n  \"é\"\n  \"\"\")", JAVA))
        .isEqualTo("\\u00e9.equals(\"\\\"\\u00e9\\\"\\n\")");
  }

  @Test
  void givesItsConstants() throws Exception {
    assertThat(PureExpression.parse("x - 1 == -0b11 || c == '\\x41' || y > 2.5", C).constants())
        .containsExactly(Value.of(1), Value.of(-3), Value.of(65), Value.of(2.5))
        .inOrder();
    assertThat(PureExpression.parse("s.equals(\"a\") && c == 'b' && x < -1_0L", JAVA).constants())
        .containsExactly(Value.of("a"), Value.of('b'), Value.of(-10L))
        .inOrder();
  }

  @ParameterizedTest
  @EnumSource
  void recognisesAComparisonOfTheResult(Language language) throws Exception {
    for (String text :
        List.of("\\result == 1", "((\\result) <= (-1))", "\\result != (char) 1 + 2")) {
      assertWithMessage(text)
          .that(PureExpression.parse(text, language).comparesResultWithConstant())
          .isTrue();
    }
    for (String text :
        List.of(
            "\\result",
            "\\result == x",
            "\\result == 1 || 1",
            "(\\result == 1) + (2)",
            "\\result + 1 == 2",
            "\\result != \\result",
            "1 == \\result")) {
      assertWithMessage(text)
          .that(PureExpression.parse(text, language).comparesResultWithConstant())
          .isFalse();
    }
  }

  @ParameterizedTest
  @EnumSource
  void takesLongChainsAndLiterals(Language language) throws Exception {
    for (String link :
        List.of("x < 1 && ", "(x) + ", "-x - ", "(int) x * ", "x.", "(a ? b : c) | ")) {
      assertThat(code(link.repeat(10_000) + "y", language)).endsWith("y");
    }
    assertThat(code("\"" + "\\u00e9".repeat(Limits.VALUE_CHARS) + "\"", language))
        .hasLength(6 * Limits.VALUE_CHARS + 2);
    assertThat(refusal("x+".repeat(Limits.EXPRESSION_TOKENS) + "x", language).kind())
        .isEqualTo(Code.LIMIT);
  }

  @ParameterizedTest
  @EnumSource
  void boundsItsDepth(Language language) throws Exception {
    for (List<String> pair :
        List.of(
            List.of("(", ")"),
            List.of("a[", "]"),
            List.of("a ? ", " : b"),
            List.of("\\old(", ")"),
            List.of("(int) (", ")"))) {
      assertThat(code(pair.get(0).repeat(30) + "x" + pair.get(1).repeat(30), language))
          .contains("x");
      assertThat(
              refusal(pair.get(0).repeat(20_000) + "x" + pair.get(1).repeat(20_000), language)
                  .kind())
          .isEqualTo(Code.LIMIT);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"!", "- ", "(int)", "(T)", "(int)-", "a ? b : ", "a < ", "a.this."})
  void boundsWhatOnlyJavaParserNests(String link) throws Exception {
    String text = link.repeat(20_000) + "x";
    assertThat(refusal(text, JAVA).kind()).isEqualTo(Code.LIMIT);
    assertThat(code(text, C)).isEqualTo(text);
  }

  private static PureExpression withPredicate(String text, Language language) throws Exception {
    return PureExpression.parse(text, language, name -> Meaning.UNKNOWN, Set.of("sorted"));
  }

  static String code(String text, Language language) throws InputException {
    return PureExpression.parse(text, language)
        .code((keyword, operands) -> keyword.name() + operands);
  }

  static Diagnostic refusal(String text, Language language) {
    return assertThrows(InputException.class, () -> PureExpression.parse(text, language), text)
        .diagnostic();
  }
}
