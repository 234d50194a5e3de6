package io.github.witnesskit.formats;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.Code;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Reading;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Witness;
import io.github.witnesskit.WitnessFormat;
import io.github.witnesskit.graphml.GraphmlFormat;
import io.github.witnesskit.io.Limits;
import io.github.witnesskit.yaml.YamlFormat;
import io.github.witnesskit.yaml.YamlFormat.Version;
import java.io.ByteArrayInputStream;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What a format writes, it reads back. */
class RoundTripTest {
  private final ArbitraryWitnesses arbitrary = new ArbitraryWitnesses(11);

  @ParameterizedTest
  @EnumSource
  void yamlIsWrittenAgainAsItWasRead(Version version) throws InputException {
    for (int i = 0; i < 100; i++) {
      boolean java = i % 2 == 0 && version.compareTo(Version.V2_3) >= 0;
      Witness witness = arbitrary.forYaml(java ? Language.JAVA : Language.C, version);

      Witness read = roundTrip(witness, new YamlFormat(version));

      assertThat(read.metadata()).isEqualTo(witness.metadata());
      assertThat(outline(read)).isEqualTo(outline(witness));
    }
  }

  @ParameterizedTest
  @EnumSource
  void graphmlIsWrittenAgainAsItWasRead(Language language) throws InputException {
    for (int i = 0; i < 300; i++) {
      Witness witness = arbitrary.forGraphml(language);

      assertThat(roundTrip(witness, new GraphmlFormat()).waypoints())
          .hasSize(witness.waypoints().size());
    }
  }

  @Test
  void anyProofIsReadBackEqual() throws InputException {
    ArbitraryProofs proofs = new ArbitraryProofs(5);
    for (int i = 0; i < 400; i++) {
      Witness witness = proofs.next(i % 4 == 0 ? Language.JAVA : Language.C);

      assertThat(roundTrip(witness, new YamlFormat())).isEqualTo(witness);
    }
  }

  static List<WitnessFormat> formats() {
    return List.of(new YamlFormat(), new GraphmlFormat());
  }

  @ParameterizedTest
  @MethodSource("formats")
  void theLongestValueIsReadBackAndALongerTextIsRefused(WitnessFormat format)
      throws InputException {
    Witness longest = arbitrary.ofValues(List.of(Value.of("\0".repeat(Limits.VALUE_CHARS))));
    String written = longest.render(format);
    String longer = written.replace(".equals(", ".equals(" + "x".repeat(3 * Limits.VALUE_CHARS));

    assertThat(read(written, format).witness().waypoints()).hasSize(2);
    assertThat(assertThrows(InputException.class, () -> read(longer, format)))
        .hasMessageThat()
        .containsMatch("witness:\\d+.*limit");
  }

  /** The witness as it is read back, which must have no fault and give the same text. */
  private static Witness roundTrip(Witness witness, WitnessFormat format) throws InputException {
    String written = witness.render(format);
    Reading reading = read(written, format);
    assertWithMessage(written)
        .that(
            reading.findings().stream()
                .filter(finding -> finding.kind() != Code.VALIDATOR_LIMIT)
                .toList())
        .isEmpty();
    assertThat(reading.witness().render(format)).isEqualTo(written);
    return reading.witness();
  }

  /** YAML has no literal for a byte, and does not say which call forks; all else is kept. */
  private static List<?> outline(Witness witness) {
    return witness.waypoints().stream()
        .map(each -> List.of(each.getClass(), each.location(), each.action(), each.thread()))
        .toList();
  }

  private static Reading read(String text, WitnessFormat format) throws InputException {
    return format.read(new ByteArrayInputStream(text.getBytes(UTF_8)), "witness");
  }
}
