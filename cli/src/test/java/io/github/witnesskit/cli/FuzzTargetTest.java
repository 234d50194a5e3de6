package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.testing.Arbitrary;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FuzzTargetTest {
  @TempDir Path directory;

  @ParameterizedTest
  @EnumSource(FuzzTarget.class)
  void holdsForItsSeedAndForDamagedCopies(FuzzTarget target) throws IOException {
    assertThat(target.run(target.seed.getBytes(UTF_8), directory)).isTrue();
    Arbitrary arbitrary = new Arbitrary(12);
    for (int i = 0; i < 200; i++) {
      int at = arbitrary.below(target.seed.length() - 3);
      String damaged =
          target.seed.substring(0, at)
              + arbitrary.text()
              + target.seed.substring(at + arbitrary.below(4));
      target.run(damaged.getBytes(UTF_8), directory);
    }
  }
}
