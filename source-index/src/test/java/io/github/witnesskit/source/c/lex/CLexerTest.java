package io.github.witnesskit.source.c.lex;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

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
}
