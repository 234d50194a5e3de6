package io.github.witnesskit.source.c.lex;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.testing.Arbitrary;
import org.junit.jupiter.api.Test;

class StringLiteralsTest {
  @Test
  void decodesEscapes() {
    assertThat(StringLiterals.value("\"\\t\\\\\\\"\\101\\x41\\u00e9\\303\\251é\\U0001f600\""))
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
      assertThat(StringLiterals.value(literal + "\"")).isEqualTo(new String(bytes, UTF_8));
    }
  }
}
