package io.github.witnesskit.replay;

import io.github.witnesskit.Property;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StringSearchTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "s.length() == 2 && s.charAt(0) == 'x' && s.charAt(1) == 'y'",
        "s.startsWith(\"ab\") && s.endsWith(\"cd\")",
        "s.length() > 5 && s.contains(\"key\")",
        "Set.of(\"alpha\", \"beta\").contains(s)",
        "Map.of(\"key\", 1).get(s) != null",
        "s.equalsIgnoreCase(\"hi\") && !s.equals(\"hi\")"
      })
  void findsTheStringThatTheProgramTestsFor(String condition) throws IOException {
    Subject s =
        Subject.main(
            directory,
            Property.VALID_ASSERT,
            "String s = Verifier.nondetString();\nassert !(" + condition + ");");

    s.replay()
        .withSearch(Duration.ofMinutes(1))
        .validate(s.witness(s.target(4, 1)))
        .assertConfirmed();
  }
}
