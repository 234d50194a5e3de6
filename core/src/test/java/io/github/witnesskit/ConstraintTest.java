package io.github.witnesskit;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import io.github.witnesskit.Task.Language;
import io.github.witnesskit.testing.Arbitrary;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConstraintTest {
  @Test
  void anyValueIsReadBack() {
    for (Value value : Values.sample(2, 5000)) {
      String text = new Constraint.Result(value).text(Language.JAVA);
      Constraint.Result read = (Constraint.Result) Constraint.parse(text, Language.JAVA);
      assertWithMessage(text).that(read.value().as(value.type())).hasValue(value);
    }
  }

  @Test
  void anyTextIsKeptOrMeansTheSameWhenPrinted() {
    Arbitrary arbitrary = new Arbitrary(3);
    for (int i = 0; i < 5000; i++) {
      Language language = arbitrary.oneOf(List.of(Language.values()));
      String text =
          arbitrary.oneOf(List.of("\\result == ", "x.equals(\"", "(x == '", ""))
              + arbitrary.text()
              + arbitrary.oneOf(List.of("", "\")", "')"));
      Constraint read = Constraint.parse(text, language);
      assertWithMessage(text).that(Constraint.parse(read.text(language), language)).isEqualTo(read);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          JAVA | ( \\result==(0x7f) )       | \\result == 127
          JAVA | \\result == 0xFFFFFFFF     | \\result == -1
          JAVA | x == Integer.MIN_VALUE     | x == -2147483648
          JAVA | s.equals("\\101\\s)")      | s.equals("A )")
          C    | \\result == 010            | \\result == 8
          C    | x == 5L                    | x == 5LL
          C    | x == -1LL                  | x == -1LL
          C    | x == 0xFFFFFFFF            | x == 4294967295U
          C    | x == -2147483648L          | x == -2147483648LL
          C    | \\result == 'A'            | \\result == 65
          C    | \\result == 4026531840u    | \\result == 4026531840U
          C    | \\result == 18446744073709551615UL | \\result == 18446744073709551615ULL
          C    | \\result == -0ul | \\result == 0ULL
          C    | \\result == 0x1.8p1f       | \\result == 3.0f
          C    | \\result < -0x1.fffffep127f | \\result < -3.4028235E38f
          """)
  void pinsOneValue(Language language, String text, String printed) {
    Constraint constraint = Constraint.parse(text, language);
    assertThat(constraint).isNotInstanceOf(Constraint.Expression.class);
    assertThat(constraint.text(language)).isEqualTo(printed);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\\result > 0",
        "\\result != 4",
        "(a == 1)&&(p == 2)",
        "x == y",
        "x == -1U",
        "u == -1L",
        "x == 4294967295UL",
        "x == 0xFFFFFFFFL",
        "x == 18446744073709551615",
        "x == 1f",
        "x == 1.0d",
        "x == (1",
        "s == \"a\"",
        "x == 1.5L",
        "x == 08"
      })
  void anythingElseStaysAnExpression(String text) {
    assertThat(Constraint.parse(text, Language.C)).isEqualTo(new Constraint.Expression(text));
  }
}
