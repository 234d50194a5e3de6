package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.testing.Programs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrainingTest {
  /** A run that fails early would leave its classes out of the launcher's archive. */
  @Test
  void eachRunSucceeds(@TempDir Path directory) throws IOException {
    Programs.require("cc");
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    Terminal terminal =
        new Terminal(InputStream.nullInputStream(), said, said, () -> false, Map.of());
    List<Integer> statuses = Training.run(directory, terminal);
    assertWithMessage(said.toString(UTF_8)).that(Set.copyOf(statuses)).containsExactly(0);
  }
}
