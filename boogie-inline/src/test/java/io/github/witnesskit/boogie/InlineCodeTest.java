package io.github.witnesskit.boogie;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.boogie.Argument.text;
import static io.github.witnesskit.boogie.CType.FLOAT;
import static io.github.witnesskit.boogie.CType.UNSIGNED_INT;
import static io.github.witnesskit.boogie.Encoding.INTEGER;
import static io.github.witnesskit.boogie.Expansion.expanding;

import io.github.witnesskit.testing.Arbitrary;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InlineCodeTest {
  @Test
  void tellsItsPlaceholders() {
    assertThat(InlineCode.of("@f := f(@d, @I);").placeholders())
        .containsExactly(
            new Placeholder(0, Optional.of(FLOAT), true),
            new Placeholder(8, Optional.empty(), false),
            new Placeholder(12, Optional.of(UNSIGNED_INT), false))
        .inOrder();
  }

  @Test
  void isAValue() {
    assertThat(InlineCode.of("havoc @;")).isEqualTo(InlineCode.of("havoc @;"));
    assertThat(InlineCode.of("havoc @;")).isNotEqualTo(InlineCode.of("havoc @f;"));
    assertThat(InlineCode.of("havoc @;").toString()).isEqualTo("havoc @;");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "@:=1;",
        "@c\r\n\t:= 1;",
        "@ /* a /* b */ ; */ := 1;",
        "@ // a;\n := 1;",
        "x, @, y := 1, 2, 3;",
        "@, m[f(i)] := 1, 2;",
        "@[i] := 1;",
        "if (b) {@ := 1;}",
        "call {:a \"/*\\\"\"} @ := p();",
        "L: @ := 1;",
        "havoc x, @;",
        "havoc @"
      })
  void findsTargets(String format) {
    assertThat(InlineCode.of(format).placeholders().get(0).assigned()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x := @;",
        "x := @; y := 1;",
        "m[@] := 1;",
        "m := m[@ := 1];",
        "m := m[@, i := 1];",
        "$M.@ := m;",
        "@x := 1;",
        "// @ := 1",
        "/* @ := 1 */",
        "assume {:a \"@ := 1\"} b;",
        "havoc x; assume @;",
        "havoc_ @",
        "@: x := 1;"
      })
  void findsNoTargetElsewhere(String format) {
    assertThat(InlineCode.of(format).placeholders().get(0).assigned()).isFalse();
  }

  @Test
  void textSuitsAnyPlaceholder() {
    expanding("@f := @c + @;", text("*out"), text("'A'"), text("a - b"))
        .gives("*out := 'A' + a - b;");
    expanding("@ + @", text("a")).failsAt(4, "too few");
  }

  @Test
  void errorsShowTheLineWithACaret() {
    assertThat(expanding("havoc x;\r\n\tassume 😀 == @;\r\nhavoc y;").failureIn(INTEGER))
        .hasMessageThat()
        .isEqualTo(
            """
            too few arguments: the format takes 1, but got 0
               assume 😀 == @;
                           ^""");
    assertThat(expanding("havoc x;\n", text("x")).failureIn(INTEGER))
        .hasMessageThat()
        .endsWith("\n  havoc x;\n          ^");
  }

  @Test
  void errorsShowOnlyPartOfALongLine() {
    String padding = "x".repeat(10_000);
    assertThat(expanding(padding + "@" + padding).failureIn(INTEGER).getMessage().length())
        .isLessThan(400);
  }

  @Test
  void anyFormatExpandsLikeOneReplacement() {
    Arbitrary arbitrary = new Arbitrary(4);
    Pattern placeholder = Pattern.compile("@[cbBhHiIf]?");
    List<String> traps = List.of("@", "@f", "@B", "[", "]", ":=", "havoc ");
    for (int i = 0; i < 5000; i++) {
      String format =
          (arbitrary.text() + arbitrary.oneOf(traps) + arbitrary.text()).replace('\0', '0');
      List<Argument> arguments = new ArrayList<>();
      String expected =
          placeholder
              .matcher(format)
              .replaceAll(
                  match -> {
                    String inserted = arbitrary.text();
                    arguments.add(text(inserted));
                    return Matcher.quoteReplacement(inserted);
                  });
      new Expansion(format, arguments).gives(expected);

      arguments.add(text("surplus"));
      new Expansion(format, arguments).failsAt(format.length(), "too many");
    }
  }
}
