package io.github.witnesskit.source.c;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.testing.Arbitrary;
import java.util.List;
import org.junit.jupiter.api.Test;

class ByteColumnsTest {
  @Test
  void byteColumnsLeadToTheirCharacters() {
    Arbitrary arbitrary = new Arbitrary(3);
    StringBuilder line = new StringBuilder();
    for (int i = 0; i < 1000; i++) {
      line.append(arbitrary.oneOf(List.of("a", "\t", "é", "€", "😀")));
    }
    SourceText text = new SourceText("é\r\n" + line);
    ByteColumns columns = new ByteColumns(text.content().getBytes(UTF_8), text);
    for (int column = 1; column <= 1000; column++) {
      int bytes = line.substring(0, line.offsetByCodePoints(0, column - 1)).getBytes(UTF_8).length;
      assertThat(columns.position(2, bytes + 1).orElseThrow().column()).isEqualTo(column);
    }
    assertThat(columns.position(2, Integer.MAX_VALUE)).isEmpty();
  }
}
