package io.github.witnesskit;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.io.Limits;
import io.github.witnesskit.source.SourceLimits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Inputs that are read on several threads, or are past a limit. */
class LargeInputsTest {
  @Test
  void manyEventsKeepTheirOrder() throws InputException {
    StringBuilder lines = new StringBuilder();
    for (int i = 0; i < 20_000; i++) {
      lines.append("{\"kind\": \"nondet_return\", \"type\": \"int\", \"value\": ").append(i);
      lines.append(", \"location\": {\"class_name\": \"Main\", \"line\": 2}}\n");
    }
    Counterexample read =
        EventFile.read(new ByteArrayInputStream(lines.toString().getBytes(UTF_8)), "events");

    assertThat(
            read.events().stream()
                .map(event -> ((Counterexample.Returned) event).value().bits())
                .toList())
        .isEqualTo(LongStream.range(0, 20_000).boxed().toList());
  }

  @Test
  void eachOfManyFilesGetsItsColumn(@TempDir Path directory) throws InputException {
    JavaTask task = new JavaTask(directory);
    for (int i = 0; i < 50; i++) {
      task.file(
          "A" + i + ".java",
          JavaTask.IMPORT + "class A" + i + " { int n = Verifier.nondetInt(/*>*/); }");
    }
    Witnesses witnesses = task.witnesses();
    for (int i = 0; i < 50; i++) {
      witnesses.returned(Value.of(i), CallSite.inClass("A" + i, null, 1));
    }

    assertThat(JavaTask.places(Written.by(witnesses))).isEqualTo(task.marks());
  }

  @Test
  void aCSourcePastALimitLosesOnlyItsColumns(@TempDir Path directory) throws IOException {
    CTask task = new CTask(directory, "int main() {\nint x = N;\nreach_error();\n}");
    try (RandomAccessFile file = new RandomAccessFile(directory.resolve("a.c").toFile(), "rw")) {
      file.setLength(SourceLimits.SOURCE_BYTES + 1L);
    }
    Witness witness =
        Written.by(
            task.witnesses()
                .returned(Value.of(7), CTask.on(3))
                .violation(Violation.at(CTask.on(4))));

    assertThat(CTask.describe(witness)).isEqualTo(List.of("3 \\result == 7", "4 target"));
    assertThat(task.diagnostics.get(0).message())
        .contains("exceeds the limit of " + SourceLimits.SOURCE_BYTES);
  }

  @Test
  void onePartTooManyIsRefused() throws InputException {
    Limits.requireFewParts(Limits.PARTS, Place.NONE, "claims");
    InputException refusal =
        assertThrows(
            InputException.class,
            () -> Limits.requireFewParts(Limits.PARTS + 1, Place.NONE, "claims"));

    assertThat(refusal.diagnostic().message())
        .isEqualTo("the file exceeds the limit of 5000000 claims");
  }
}
