package io.github.witnesskit.yaml;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Property;
import io.github.witnesskit.Reading;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.WitnessFormat;
import io.github.witnesskit.io.Limits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** What holds for any witness that is written. */
class YamlWritingTest {
  private final ArbitraryWitnesses arbitrary = new ArbitraryWitnesses(11);

  @ParameterizedTest
  @EnumSource(YamlFormat.Version.class)
  void yamlIsWrittenAgainAsItWasRead(YamlFormat.Version version) throws IOException {
    for (int i = 0; i < 100; i++) {
      boolean java = i % 2 == 0 && version.compareTo(YamlFormat.Version.V2_3) >= 0;
      assertRoundTrip(
          arbitrary.next(java ? Language.JAVA : Language.C, version), new YamlFormat(version));
    }
  }

  @Test
  void theLongestValueIsReadBackAndALongerTextIsRefused() throws IOException {
    Witness longest = arbitrary.ofValues(List.of(Value.of("\0".repeat(Limits.VALUE_CHARS))));
    WitnessFormat format = new YamlFormat();
    String written = longest.render(format);
    assertThat(read(written, format).witness().waypoints()).hasSize(2);
    String longer = written.replace(".equals(", ".equals(" + "x".repeat(3 * Limits.VALUE_CHARS));
    assertThat(assertThrows(InputException.class, () -> read(longer, format)))
        .hasMessageThat()
        .containsMatch("witness:\\d+.*limit");
  }

  @ParameterizedTest
  @CsvSource({
    "G ! overflow, 2.1, true",
    "G ! data-race, 2.2, true",
    "G valid-deref, 2.1, true",
    "G valid-memtrack, 2.3, false",
    "G valid-memcleanup, 2.3, false"
  })
  void thePropertyChoosesTheVersion(String formula, String version, boolean fits21) {
    Witness witness =
        new Witness(
            arbitrary.metadata("a.c", Language.C).toBuilder()
                .property(Property.of(formula))
                .build(),
            List.of(new Waypoint.Visit(Location.of("a.c", 1), Action.FOLLOW, 0)));
    WitnessFormat older = new YamlFormat(YamlFormat.Version.V2_1);

    assertThat(witness.render(new YamlFormat())).contains("format_version: \"" + version + "\"");
    if (fits21) {
      assertThat(witness.render(older)).contains("format_version: \"2.1\"");
    } else {
      assertThrows(IllegalArgumentException.class, () -> witness.render(older));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"\\result != \\result", "\\result > 0 && \\result < 9", "\\result == n"})
  void version20TakesOnlyAComparisonWithAConstant(String text) {
    Witness witness =
        new Witness(
            arbitrary.metadata("a.c", Language.C),
            List.of(
                new Waypoint.FunctionReturn(
                    Location.of("a.c", 1), Constraint.parse(text, Language.C), Action.FOLLOW, 0)));

    assertThat(
            assertThrows(
                IllegalArgumentException.class,
                () -> witness.render(new YamlFormat(YamlFormat.Version.V2_0))))
        .hasMessageThat()
        .contains("choose 2.1");
  }

  @Test
  void snakeYamlReadsEachTextBack() {
    for (int i = 0; i < 200; i++) {
      List<Value> values = Stream.generate(arbitrary::javaValue).limit(10).toList();
      Witness witness = arbitrary.ofValues(values);
      String yaml = witness.render(new YamlFormat());
      Object entry = at(new Load(LoadSettings.builder().build()).loadFromString(yaml), 0);

      assertThat(US_ASCII.newEncoder().canEncode(yaml)).isTrue();
      assertThat(at(entry, "metadata", "producer", "name"))
          .isEqualTo(witness.metadata().producer().name());
      assertThat(at(entry, "metadata", "task", "input_files", 0))
          .isEqualTo(witness.metadata().files().get(0).name());
      for (int v = 0; v < values.size(); v++) {
        assertThat(at(entry, "content", v, "segment", 0, "waypoint", "constraint", "value"))
            .isEqualTo(new Constraint.Result(values.get(v)).text(Language.JAVA));
      }
    }
  }

  private static void assertRoundTrip(Witness witness, WitnessFormat format) throws IOException {
    String written = witness.render(format);
    Reading reading = read(written, format);
    assertWithMessage(written).that(reading.findings()).isEmpty();
    assertThat(reading.witness().waypoints()).hasSize(witness.waypoints().size());
    assertThat(reading.witness().render(format)).isEqualTo(written);
    assertThat(reading.witness().metadata()).isEqualTo(witness.metadata());
    // YAML has no literal for a byte, and does not say which call forks; all else is kept.
    for (int i = 0; i < witness.waypoints().size(); i++) {
      Waypoint was = witness.waypoints().get(i);
      Waypoint is = reading.witness().waypoints().get(i);
      assertThat(List.of(is.getClass(), is.location(), is.action(), is.thread()))
          .isEqualTo(List.of(was.getClass(), was.location(), was.action(), was.thread()));
    }
  }

  private static Reading read(String text, WitnessFormat format) throws InputException {
    return format.read(new ByteArrayInputStream(text.getBytes(UTF_8)), "witness");
  }

  static Object at(Object node, Object... path) {
    for (Object step : path) {
      node =
          step instanceof Integer index
              ? ((List<?>) node).get(index)
              : ((Map<?, ?>) node).get(step);
    }
    return node;
  }
}
