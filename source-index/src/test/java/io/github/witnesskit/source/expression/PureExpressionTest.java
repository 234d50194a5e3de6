package io.github.witnesskit.source.expression;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static io.github.witnesskit.source.expression.Language.C;
import static io.github.witnesskit.source.expression.Language.JAVA;
import static io.github.witnesskit.source.expression.Parsed.code;
import static io.github.witnesskit.source.expression.Parsed.refusal;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.literal.Literal;
import io.github.witnesskit.source.literal.ValueType;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PureExpressionTest {
  @Test
  void onlyAKnownTypeCastsAParenthesis() throws Exception {
    assertThat(
            Parsed.of(
                    "(T)(x)",
                    C,
                    name -> name.equals("T") ? Meaning.TYPE : Meaning.VARIABLE,
                    Set.of())
                .names())
        .containsExactly("T", "x");
    for (Meaning meaning : Meaning.values()) {
      if (meaning != Meaning.TYPE) {
        assertThrows(
            SourceException.class, () -> Parsed.of("(T)(x)", C, name -> meaning, Set.of("T")));
      }
    }
    assertThat(refusal("(T)(x)", C).reason()).endsWith("write (const T)");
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
    assertThat(Parsed.of(text, language).keywords()).containsExactlyElementsIn(Keyword.values());
    assertThat(Parsed.of("\"\\result\"", language).keywords()).isEmpty();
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
    assertThat(Parsed.of("x - 1 == -0b11 || c == '\\x41' || y > 2.5", C).constants())
        .containsExactly(
            Literal.ofBits(ValueType.INT, 1),
            Literal.ofBits(ValueType.INT, -3),
            Literal.ofBits(ValueType.INT, 65),
            Literal.ofDouble(2.5))
        .inOrder();
    assertThat(Parsed.of("s.equals(\"a\") && c == 'b' && x < -1_0L", JAVA).constants())
        .containsExactly(
            Literal.ofString("a"),
            Literal.ofBits(ValueType.CHAR, 'b'),
            Literal.ofBits(ValueType.LONG, -10))
        .inOrder();
  }

  @ParameterizedTest
  @EnumSource
  void recognisesAComparisonOfTheResult(Language language) throws Exception {
    for (String text :
        List.of("\\result == 1", "((\\result) <= (-1))", "\\result != (char) 1 + 2")) {
      assertWithMessage(text).that(Parsed.of(text, language).comparesResultWithConstant()).isTrue();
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
          .that(Parsed.of(text, language).comparesResultWithConstant())
          .isFalse();
    }
  }

  private static PureExpression withPredicate(String text, Language language) throws Exception {
    return Parsed.of(text, language, name -> Meaning.UNKNOWN, Set.of("sorted"));
  }
}
