package io.github.witnesskit.source.c;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.testing.Arbitrary;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class CLexerTest {
  private static List<String> tokens(String text) {
    List<String> tokens = new ArrayList<>();
    for (CLexer lexer = new CLexer(text); lexer.nextLive(); ) {
      tokens.add(lexer.text());
    }
    return tokens;
  }

  @Test
  void skipsComments() {
    assertThat(tokens("a /*/ b \n */ c // d \\\n e\nf /* g")).containsExactly("a", "c", "f");
  }

  @Test
  void keepsLiteralsWhole() {
    assertThat(tokens("\"a\\\"//\" '\\'' '\"' 1'000 1.5f"))
        .containsExactly("\"a\\\"//\"", "'\\''", "'\"'", "1'000", "1.5f");
  }

  @Test
  void anOpenLiteralEndsWithItsLine() {
    assertThat(tokens("don't (\nx")).containsExactly("don", "'t (", "x");
  }

  @Test
  void tellsAssignmentFromComparison() {
    assertThat(tokens("a=b==c->d<=e"))
        .containsExactly("a", "=", "b", "==", "c", "->", "d", "<=", "e")
        .inOrder();
  }

  @Test
  void aDirectiveIsOneToken() {
    assertThat(tokens("a # b\n /**/ #define X \\\n 1 /* \n */ 2\ny"))
        .containsExactly("a", "#", "b", "#define X  1 /* \n */ 2", "y");
  }

  @Test
  void skipsWhatIfZeroDisables() {
    assertThat(tokens("#if 0\na\n#if 1\nb\n#else\nc\n#endif\n#else\nd\n#endif"))
        .containsExactly("#if 0", "#else", "d", "#endif");
  }

  @Test
  void aSpliceAnywhereChangesNoToken() {
    String text = "#define A \"x\\n\"\nif (ab->c == 'd') /* e */ f(10); // g\nh";
    for (String splice : List.of("\\\n", "\\\r\n", "\\ \n")) {
      for (int at = 0; at <= text.length(); at++) {
        String spliced = text.substring(0, at) + splice + text.substring(at);
        assertWithMessage(spliced).that(tokens(spliced)).isEqualTo(tokens(text));
      }
    }
  }

  @Test
  void takesTheLongestToken() {
    String spaced =
        "a <<= b >> c ++ + d && ... . . ## || -- -> 1e+5 .5f 0x1p-3 1 - L'a' u8\"b\" <% %>";
    assertThat(String.join(" ", tokens(spaced))).isEqualTo(spaced);
    assertThat(tokens(spaced)).hasSize(spaced.split(" ", -1).length);
    assertThat(tokens("a+++b..c")).containsExactly("a", "++", "+", "b", ".", ".", "c").inOrder();
  }

  @Test
  void decodesEscapes() {
    assertThat(CStrings.value("\"\\t\\\\\\\"\\101\\x41\\u00e9\\303\\251é\\U0001f600\""))
        .isEqualTo("\t\\\"AAééé😀");
  }

  @Test
  void anyTextSurvivesOctalEscapes() {
    Arbitrary arbitrary = new Arbitrary(2);
    for (int round = 0; round < 500; round++) {
      byte[] bytes = arbitrary.text().getBytes(UTF_8);
      StringBuilder literal = new StringBuilder("\"");
      for (byte b : bytes) {
        literal.append('\\').append(Integer.toOctalString(b & 0xff));
      }
      assertThat(CStrings.value(literal + "\"")).isEqualTo(new String(bytes, UTF_8));
    }
  }

  @Test
  void byteColumnsLeadToTheirCharacters() {
    Arbitrary arbitrary = new Arbitrary(3);
    StringBuilder line = new StringBuilder();
    for (int i = 0; i < 1000; i++) {
      line.append(arbitrary.oneOf(List.of("a", "\t", "é", "€", "😀")));
    }
    SourceText text = new SourceText("é\r\n" + line);
    CByteColumns columns = new CByteColumns(text.content().getBytes(UTF_8), text);
    for (int column = 1; column <= 1000; column++) {
      int bytes = line.substring(0, line.offsetByCodePoints(0, column - 1)).getBytes(UTF_8).length;
      assertThat(columns.position(2, bytes + 1).orElseThrow().column()).isEqualTo(column);
    }
    assertThat(columns.position(2, Integer.MAX_VALUE)).isEmpty();
  }
}
