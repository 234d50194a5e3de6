package io.github.witnesskit.viewer;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.testing.Arbitrary;
import jakarta.json.Json;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;

class PageDataTest {
  @Test
  void anyTextComesBackFromJsonThatHoldsNoMarkup() throws IOException {
    Arbitrary any = new Arbitrary(8);
    for (int i = 0; i < 500; i++) {
      String text = any.text();
      StringWriter out = new StringWriter();

      new PageData(out).write(Viewer.withoutSources().view(Samples.run(List.of()), text).timeline);

      assertThat(out.toString()).doesNotContainMatch("<|[^ -~\\n]");
      assertThat(Json.createReader(new StringReader(out.toString())).readObject().getString("name"))
          .isEqualTo(text);
    }
  }
}
