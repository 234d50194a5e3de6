package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.Code;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.EventFile;
import io.github.witnesskit.Lint;
import io.github.witnesskit.Witness;
import io.github.witnesskit.yaml.YamlFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a release wrote opens, whole, in each later one. Never change these files. */
class StoredFilesTest {
  private static final Path STORED = Path.of("src/test/resources/stored/0.1.0");

  @ParameterizedTest
  @ValueSource(strings = {"c-2.0", "c-2.1", "c-2.2", "java-2.3", "java-2.4"})
  void yamlIsWrittenAgainByteForByte(String name) throws IOException {
    Path file = STORED.resolve(name + ".yml");
    YamlFormat.Version version =
        YamlFormat.Version.named(name.substring(name.indexOf('-') + 1)).orElseThrow();

    assertThat(
            Lint.withoutSources().check(file).stream()
                .filter(found -> found.kind() != Code.VALIDATOR_LIMIT))
        .isEmpty();
    assertThat(Witness.read(file).render(new YamlFormat(version)))
        .isEqualTo(Files.readString(file));
  }

  @Test
  void graphmlKeepsEachValueAndTheTarget() throws IOException {
    assertThat(Project.describe(Witness.read(STORED.resolve("c.graphml"))))
        .containsExactly("4:0 \\result == -7", "5:0")
        .inOrder();
    assertThat(Project.describe(Witness.read(STORED.resolve("java.graphml"))))
        .containsExactly(
            "6:0 \\result == 2",
            "10:0 \\result == 199",
            "10:0 \\result == 250",
            "14:0 \\result.equals(\"WELCOME\")",
            "18:0")
        .inOrder();
  }

  @Test
  void anEventFileOfVersion1KeepsEachEvent() throws IOException {
    Counterexample run = EventFile.read(STORED.resolve("events-1.jsonl"));

    assertThat(run.diagnostics()).isEmpty();
    assertThat(run.events()).hasSize(4);
    assertThat(run.violation().frames()).isNotEmpty();
    assertThat(run.producer()).isPresent();
  }
}
