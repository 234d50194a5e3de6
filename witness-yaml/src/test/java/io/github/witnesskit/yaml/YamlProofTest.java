package io.github.witnesskit.yaml;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.Claim;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Proof;
import io.github.witnesskit.Reading;
import io.github.witnesskit.Witness;
import io.github.witnesskit.yaml.YamlFormat.Version;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Writing and reading correctness witnesses. */
class YamlProofTest {
  private static final Location AT = Location.of("a.c", 3, 1);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          LOOP            | x > 0               | 2.0 | c_expression
          LOOP            | c == '\\n'          | 2.0 | c_expression
          LOCATION        | *"\\\\canAccess"    | 2.0 | c_expression
          LOCATION        | \\at(c, Pre) == 'a' | 2.1 | ext_c_expression
          LOOP_TRANSITION | x > 0               | 2.1 | c_expression
          LOOP            | \\separated(p, q)   | 2.4 | ext_c_expression
          """)
  void aClaimDecidesItsVersionAndFormat(
      Claim.Invariant.Type type, String expression, String least, String format) {
    Witness witness = witnessOf(new Claim.Invariant(type, AT, expression, List.of()));
    Version first = Version.named(least).orElseThrow();

    assertThat(witness.render(new YamlFormat()))
        .contains("format_version: \"" + (first == Version.V2_0 ? "2.1" : least) + "\"");
    for (Version version : Version.values()) {
      if (version.compareTo(first) < 0) {
        assertThrows(IllegalArgumentException.class, () -> witness.render(new YamlFormat(version)));
      } else {
        assertThat(witness.render(new YamlFormat(version))).contains("format: \"" + format + "\"");
      }
    }
  }

  @Test
  void severalEntriesOfAKindMakeOneProof() throws InputException {
    Claim first = new Claim.Invariant(Claim.Invariant.Type.LOOP, AT, "1", List.of());
    Claim second = new Claim.Contract(AT, Optional.of("n > 0"), Optional.empty(), List.of());
    String one = witnessOf(first).render(new YamlFormat());
    String other = witnessOf(second).render(new YamlFormat());

    Reading reading = YamlReadingTest.read(one + other);

    assertThat(reading.witness()).isEqualTo(witnessOf(first, second));
    assertThat(reading.findings().stream().map(Diagnostic::severity))
        .containsExactly(Severity.WARNING);
    assertThat(
            YamlReadingTest.read(one + other.replace("\"2.1\"", "\"2.2\"")).findings().stream()
                .filter(found -> found.severity() == Severity.ERROR)
                .map(Diagnostic::kind))
        .containsExactly(Code.BAD_METADATA);
  }

  @Test
  void theOldVersionIsUnsupportedAndNotInvalid() {
    String old =
        "- {entry_type: loop_invariant, metadata: {format_version: '0.1'}, loop_invariant: {}}";

    assertThat(
            assertThrows(InputException.class, () -> YamlReadingTest.read(old)).diagnostic().kind())
        .isEqualTo(Code.UNSUPPORTED);
  }

  private Witness witnessOf(Claim... claims) {
    return new Witness(YamlWritingTest.METADATA, new Proof(List.of(claims), List.of(), List.of()));
  }
}
