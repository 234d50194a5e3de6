package io.github.witnesskit.cli.view;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.testing.Arbitrary;
import jakarta.json.Json;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class PageDataTest {
  @Test
  void anyTextComesBackFromJsonThatHoldsNoMarkup() throws IOException {
    Arbitrary any = new Arbitrary(8);
    for (int i = 0; i < 500; i++) {
      String text = any.text();
      StringWriter out = new StringWriter();

      new PageData(out).write(View.of(text, Samples.run(List.of()), Optional.empty()));

      assertThat(out.toString()).doesNotContainMatch("<|[^ -~\\n]");
      assertThat(Json.createReader(new StringReader(out.toString())).readObject().getString("name"))
          .isEqualTo(text);
    }
  }
}
