package io.github.witnesskit.yaml;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Metadata.InputFile;
import io.github.witnesskit.Producer;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.WitnessFormat;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The version that a violation witness gets, and those that refuse it. */
class YamlWritingTest {
  static final Metadata METADATA =
      Metadata.builder(Language.C)
          .uuid(new UUID(0, 1))
          .creationTime(OffsetDateTime.parse("2027-01-02T10:00:00Z"))
          .producer(new Producer("Tool", "1"))
          .dataModel(DataModel.LP64)
          .property(Property.UNREACH_CALL)
          .files(List.of(new InputFile("a.c", Optional.of("ab".repeat(32)))))
          .build();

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
            METADATA.toBuilder().property(Property.of(formula)).build(),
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
            METADATA,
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
}
