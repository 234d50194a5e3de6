package io.github.witnesskit.cli.batch;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.testing.Arbitrary;
import java.util.List;
import org.junit.jupiter.api.Test;

class BatchJobTest {
  @Test
  void quotesKeepAnyField() {
    Arbitrary arbitrary = new Arbitrary(5);
    for (int i = 0; i < 1000; i++) {
      String field = "x" + arbitrary.text().replace("\"", "");
      String gap = arbitrary.oneOf(List.of(" ", "\t", " \t "));
      String quoted = '"' + field + '"';
      assertThat(BatchJob.fields(quoted + gap + quoted)).containsExactly(field, field);
    }
  }
}
