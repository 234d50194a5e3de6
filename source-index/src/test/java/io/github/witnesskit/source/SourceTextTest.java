package io.github.witnesskit.source;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.github.witnesskit.testing.Arbitrary;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SourceTextTest {
  @Test
  void columnsCountCodePointsInBothDirections() {
    Arbitrary arbitrary = new Arbitrary(7);
    String content =
        new String(
            Stream.generate(arbitrary::text).limit(2000).collect(joining()).getBytes(UTF_8), UTF_8);
    SourceText text = new SourceText(content);
    List<String> lines = content.lines().toList();
    assertThat(text.lineCount()).isEqualTo(lines.size());
    for (int line = 1; line <= lines.size(); line++) {
      int[] characters = lines.get(line - 1).codePoints().toArray();
      for (int column = 1; column <= characters.length; column++) {
        int offset = text.position(line, column).orElseThrow().offset();
        assertThat(content.codePointAt(offset)).isEqualTo(characters[column - 1]);
        assertThat(text.position(offset)).isEqualTo(new Position(line, column, offset));
      }
      assertThat(text.position(line, characters.length + 1)).isEmpty();
    }
  }
}
