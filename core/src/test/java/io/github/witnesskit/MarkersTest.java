package io.github.witnesskit;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.testing.Arbitrary;
import io.github.witnesskit.testing.Scratch;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MarkersTest {
  private static final String LOG =
      "starting\n"
          + marker("WITNESS", "7@@@5@@@Main@@@f()V@@@1@@@I@@@Main.java")
          + marker("WITNESS", "true@@@6@@@Main@@@f()V")
          + marker("WITNESS_TARGET", "java.lang.AssertionError@@@Main@@Main.java@@8");

  @TempDir Path directory;

  private static String base64(String text) {
    return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
  }

  private static String marker(String kind, String payload) {
    return "[main] [" + kind + "] " + base64(payload) + "\n";
  }

  private Counterexample read(String text) throws InputException {
    return Markers.read(Scratch.write(directory, "swat.log", text));
  }

  @Test
  void bothFormsOfAValueAndTheTargetAreRead() throws InputException {
    Counterexample run = read(LOG);

    assertThat(run.events())
        .containsExactly(
            new Counterexample.Returned(
                Value.of(7),
                CallSite.inClass("Main", "Main.java", 5, 1).inMethod("f()V").inBytecodeOrder(),
                0),
            new Counterexample.ReturnedText(
                "true", CallSite.inClass("Main", "", 6, -1).inMethod("f()V").inBytecodeOrder(), 0))
        .inOrder();
    assertThat(run.violation().frames()).containsExactly(CallSite.inClass("Main", "Main.java", 8));
    assertThat(run.producer()).hasValue(new Producer("SWAT", "unknown"));
    assertThat(run.diagnostics()).isEmpty();
  }

  @Test
  void theBase64OfTheLinesMeansTheSame() throws InputException {
    String wrapped = Base64.getMimeEncoder().encodeToString(LOG.getBytes(UTF_8));

    assertThat(read("SWAT 1.0 started\n" + wrapped)).isEqualTo(read(LOG));
    assertThat(Markers.decode(wrapped, "text")).isEqualTo(read(LOG));
  }

  @Test
  void onlyABlankInputMayLackMarkers() throws InputException {
    assertThat(read(" \n").events()).isEmpty();
    assertThat(assertThrows(InputException.class, () -> read("no marker\n")).diagnostic().kind())
        .isEqualTo(Code.NO_MARKERS);
  }

  @Test
  void onlyOldAndEmptyMarkersCannotNameATarget() throws InputException {
    String old = marker("WITNESS", "true@@@6@@@Main@@@f()V");
    String current = marker("WITNESS", "7@@@5@@@Main@@@f()V@@@1@@@I@@@Main.java");

    assertThat(read("").violation()).isEqualTo(Violation.unstated());
    assertThat(read(old).violation()).isEqualTo(Violation.unstated());
    assertThat(read(old + current).violation()).isEqualTo(Violation.unknown());
    assertThat(read(old + "[WITNESS_TARGET] a").violation()).isEqualTo(Violation.unknown());
  }

  @ParameterizedTest
  @ValueSource(strings = {"[WITNESS]\n", "[WITNESS] a\n", "[WITNESS] YQ==\n"})
  void aBrokenMarkerEndsTheValues(String line) throws InputException {
    Counterexample run = read(line + LOG);

    assertThat(run.diagnostics().toString()).contains("swat.log:1: error: ");
    assertThat(run.events()).isEmpty();
    assertThat(run.violation()).isEqualTo(read(LOG).violation());
  }

  @Test
  void anyStringSurvivesAMarker() throws InputException {
    Arbitrary arbitrary = new Arbitrary(10);
    for (int i = 0; i < 2000; i++) {
      String text = new String(arbitrary.text().getBytes(UTF_8), UTF_8);
      String line =
          marker(
              "WITNESS",
              text
                  + "@@@6@@@Main@@@"
                  + arbitrary.oneOf(List.of("", "f()V"))
                  + "@@@0@@@Ljava/lang/String;@@@"
                  + arbitrary.oneOf(List.of("", "Main.java")));
      Counterexample.Event read = Markers.decode(base64(line), "test").events().get(0);
      assertThat(((Counterexample.Returned) read).value()).isEqualTo(Value.of(text));
    }
  }
}
