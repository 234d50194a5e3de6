package io.github.witnesskit.source.expression;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.source.expression.Language.C;
import static io.github.witnesskit.source.expression.Language.JAVA;
import static io.github.witnesskit.source.expression.Parsed.code;
import static io.github.witnesskit.source.expression.Parsed.refusal;

import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.SourceLimits;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExpressionLimitsTest {
  private static final int LONGEST_STRING = 1 << 20;

  @ParameterizedTest
  @EnumSource
  void takesLongChainsAndLiterals(Language language) throws Exception {
    for (String link :
        List.of("x < 1 && ", "(x) + ", "-x - ", "(int) x * ", "x.", "(a ? b : c) | ")) {
      assertThat(code(link.repeat(10_000) + "y", language)).endsWith("y");
    }
    assertThat(code("\"" + "\\u00e9".repeat(LONGEST_STRING) + "\"", language))
        .hasLength(6 * LONGEST_STRING + 2);
    assertThat(refusal("x+".repeat(SourceLimits.C_EXPRESSION_TOKENS) + "x", language).kind())
        .isEqualTo(SourceException.Kind.LIMIT);
  }

  @Test
  void aJavaExpressionHasFewerTokens() throws Exception {
    String longest = "-x" + "+x".repeat(SourceLimits.JAVA_EXPRESSION_TOKENS / 2 - 1);

    assertThat(code(longest, Language.JAVA)).endsWith("x");
    assertThat(refusal("!" + longest, Language.JAVA).reason())
        .isEqualTo("the expression exceeds the limit of 100000 tokens");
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
          .isEqualTo(SourceException.Kind.LIMIT);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"!", "- ", "(int)", "(T)", "(int)-", "a ? b : ", "a < ", "a.this."})
  void boundsWhatOnlyJavaParserNests(String link) throws Exception {
    String text = link.repeat(20_000) + "x";
    assertThat(refusal(text, JAVA).kind()).isEqualTo(SourceException.Kind.LIMIT);
    assertThat(code(text, C)).isEqualTo(text);
  }
}
