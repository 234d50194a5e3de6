package io.github.witnesskit.viewer;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.testing.Arbitrary;
import jakarta.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import org.junit.jupiter.api.Test;

class PageDataTest {
  @Test
  void anyTextComesBackFromJsonThatHoldsNoMarkup() throws IOException {
    Arbitrary any = new Arbitrary(8);
    for (int i = 0; i < 500; i++) {
      String text = any.text();
      ByteArrayOutputStream out = new ByteArrayOutputStream();

      Viewer.withoutSources().view(Samples.run(List.of()), text).writePage(out);

      String page = out.toString(UTF_8);
      int start = page.indexOf("{\"name\":");
      String data = page.substring(start, page.indexOf("</script>", start));
      assertThat(data).doesNotContainMatch("<|[^ -~\\n]");
      assertThat(Json.createReader(new StringReader(data)).readObject().getString("name"))
          .isEqualTo(text);
    }
  }
}
