package io.github.witnesskit.viewer;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.testing.Arbitrary;
import io.github.witnesskit.text.Printable;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class FileKindTest {
  private static FileKind of(String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    InputStream in = new ByteArrayInputStream(bytes);
    FileKind kind = FileKind.of(in, "file");
    assertThat(in.readAllBytes()).isEqualTo(bytes);
    return kind;
  }

  @Test
  void aValueThatLooksLikeAnotherKindOfFileDoesNotMislead() throws IOException {
    Arbitrary any = new Arbitrary(8);
    List<String> signs = List.of("<graphml>", "entry_type:", "\"kind\":", "\"traces\":", "\nNone");
    for (int i = 0; i < 500; i++) {
      String value = Printable.json(any.text() + any.oneOf(signs) + any.text());

      assertThat(of("{\"value\": " + value + ", \"kind\": \"x\"}")).isEqualTo(FileKind.EVENTS);
      assertThat(of("{\"traces\": [{\"file\": " + value + "}]}")).isEqualTo(FileKind.TRACE);
      assertThat(of("- entry_type: x\n  value: " + value)).isEqualTo(FileKind.WITNESS);
    }
  }

  @Test
  void aWitnessMayBeWrittenAsJson() throws IOException {
    assertThat(of("[{\"entry_type\": \"violation_sequence\"}]")).isEqualTo(FileKind.WITNESS);
  }
}
