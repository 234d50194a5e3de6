package io.github.witnesskit.io;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.github.witnesskit.testing.Arbitrary;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LinesTest {
  @Test
  void anyTextSplitsAsJavaSplitsIt() throws IOException {
    Arbitrary arbitrary = new Arbitrary(5);
    String parts = Stream.generate(arbitrary::text).limit(60_000).collect(joining());
    byte[] bytes = ("start" + parts + "x".repeat(200_000)).getBytes(UTF_8);
    Lines lines = new Lines(new ByteArrayInputStream(bytes), "text");
    List<String> read = new ArrayList<>();
    for (String line = lines.next(); line != null; line = lines.next()) {
      assertThat(lines.undecodable()).isFalse();
      read.add(line);
    }
    assertThat(read).isEqualTo(new String(bytes, UTF_8).lines().toList());
  }
}
