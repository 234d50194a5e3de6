package io.github.witnesskit.source.expression;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.source.expression.Language.C;
import static io.github.witnesskit.source.expression.Language.JAVA;
import static io.github.witnesskit.source.expression.Parsed.code;
import static io.github.witnesskit.source.expression.Parsed.refusal;

import io.github.witnesskit.source.SourceException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The texts that are expressions without side effects, and those that are not. */
class ExpressionGrammarTest {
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
        "sizeof(f()) + sizeof f(x, g()) + sizeof (f)(x) + sizeof *f(x) + sizeof(p->f(1))",
        "sizeof(i++) + sizeof(x = 1) + sizeof(f() + a[0]) + __alignof__(a[f()])",
        "(typeof(f(x)))y + _Generic(f(), int: 1)",
        "(int){1} + (T){0}.a + (int[]){1, [2] = 3,}[0] + sizeof (struct s){.a.b = {f()}}",
        "\\u00e9t\\u00e9 > 0",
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
    assertThat(refusal(text, C).kind()).isEqualTo(SourceException.Kind.BAD_EXPRESSION);
    assertThat(refusal(text, JAVA).kind()).isEqualTo(SourceException.Kind.BAD_EXPRESSION);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(f)(x)",
        "(f)(g)(x)",
        "(f)(x) - y",
        "(*f)(x)",
        "((f))(x)",
        "(int)(f)(x)",
        "s.equals(t)",
        "({ 1; })",
        "(int){f()}",
        "(int){x = 1}",
        "(int){1",
        "(int){1;}",
        "(int)<%x++%>",
        "sizeof(x) + f()",
        "sizeof x = 1",
        "sizeof(int)++",
        "sizeof(({ 1; }))",
        "sizeof(a[f()])",
        "sizeof(*(int (*)[n])f())",
        "sizeof((__extension__ *p++))",
        "_Generic(x, int: f())",
        "sizeof(int[n++])",
        "sizeof(int[f()])",
        "(typeof(p + f()))x",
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
    assertThat(refusal(text, C).kind()).isEqualTo(SourceException.Kind.BAD_EXPRESSION);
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
    assertThat(refusal(text, JAVA).kind()).isEqualTo(SourceException.Kind.BAD_EXPRESSION);
  }

  @ParameterizedTest
  @EnumSource
  void saysWhatIsWrongAndWhere(Language language) {
    assertThat(refusal("x = 1", language).reason())
        .isEqualTo("\"=\" at character 3 is an assignment; to compare, write ==");
    assertThat(refusal("x is five", language).reason()).startsWith("\"is\" at character 3");
    assertThat(refusal("1 + f(x)", language).reason()).startsWith("\"f\" at character 5 is a call");
    assertThat(refusal("(x", language).reason()).startsWith("the expression ends at character 3");
  }
}
