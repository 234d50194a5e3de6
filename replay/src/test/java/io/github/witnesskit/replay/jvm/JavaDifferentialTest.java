package io.github.witnesskit.replay.jvm;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;

import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Value;
import io.github.witnesskit.Witness;
import io.github.witnesskit.Witnesses;
import io.github.witnesskit.replay.Recording;
import io.github.witnesskit.replay.Replay;
import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Probe;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Trace.Failure;
import io.github.witnesskit.testing.Arbitrary;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Replay of random programs, against the same programs compiled and run as they are. */
class JavaDifferentialTest {
  private static final List<String> GAPS =
      List.of(" ", " ", " ", " ", "\n", "\r\n", "\t", " /* ( */ ", " // )\n", "\\u0020");

  private Arbitrary random = new Arbitrary(0);
  private int names;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void replayComputesWhatAPlainBuildDoesAndConfirmsItsWitness(int seed, @TempDir Path directory)
      throws Exception {
    random = new Arbitrary(seed);
    Specimen s = Specimen.members(directory, program());
    Path plain = s.compilePlainly();
    List<Probe> probes = s.allProbes();
    Executable probed = s.build(probes);
    assertThat(probed.unobservable()).isEmpty();
    Replay replay = Replay.of(s.task).withSearch(Duration.ZERO);

    try (Executable.Runs bare = s.build(List.of()).start(Script.FREE, Budget.DEFAULT);
        Executable.Runs full = probed.start(Specimen.claiming(probes, probed), Budget.DEFAULT)) {
      for (int run = 0; run < 40; run++) {
        int[] values = IntStream.generate(() -> random.below(9) - 2).limit(200).toArray();
        Throwable expected = Specimen.thrownBy(plain, values);
        Failure failure = failureOf(bare, values);
        assertThat(failure.description()).isEqualTo(expected.toString());
        assertThat(failureOf(full, values).description()).isEqualTo(expected.toString());
        assertThat(failureOf(full, values).at()).isEqualTo(failure.at());
        if (run < 3) {
          Recording recording = replay.run(IntStream.of(values).mapToObj(Value::of).toList());
          Witness witness =
              Witnesses.of(s.task).from(recording.orElseThrow()).onDiagnostic(d -> {}).build();
          Property property =
              expected instanceof AssertionError
                  ? Property.VALID_ASSERT
                  : Property.NO_RUNTIME_EXCEPTION;
          Replay.of(
                  Task.java()
                      .baseDirectory(directory)
                      .input(Path.of("Main.java"))
                      .property(property)
                      .build())
              .withSearch(Duration.ZERO)
              .validate(witness)
              .assertConfirmed();
        }
      }
    }
  }

  private static Failure failureOf(Executable.Runs runs, int[] values) throws IOException {
    return runs.run(Specimen.tape(values), Budget.DEFAULT.time()).failures().get(0);
  }

  /** Each run ends in a throwable, whose message is a hash of all that was computed. */
  private String program() {
    StringBuilder body = new StringBuilder();
    for (int i = 0; i < 8; i++) {
      body.append(statement(2));
    }
    String tokens =
        "static int h , x , y ; static int f ( int v ) { h = h * 31 + v ; return v ; } "
            + "static void g ( int v ) { f ( v + 1 ) ; } "
            + "static int use ( IntSupplier s ) { return s . getAsInt ( ) ; } "
            + ("public static void main ( String [ ] a ) { " + body)
            + "throw new IllegalStateException ( \"\" + h ) ; }";
    return Stream.of(tokens.split(" ", -1))
        .map(token -> token + random.oneOf(GAPS))
        .collect(joining());
  }

  private String statement(int depth) {
    String i = "i" + names++;
    return switch (random.below(depth == 0 ? 4 : 11)) {
      case 0 -> "x = " + number(2) + " ; ";
      case 1 -> "g ( " + number(2) + " ) ; ";
      case 2 -> "y += " + number(2) + " ; ";
      case 3 -> "assert " + test(1) + " || h % 5 != 1 : h ; ";
      case 4 -> "if ( " + test(2) + " ) " + statement(depth - 1);
      case 5 -> "if ( " + test(2) + " ) " + statement(depth - 1) + "else " + statement(depth - 1);
      case 6 ->
          "for ( int %s = 0 ; %1$s < 2 && %s ; %1$s ++ ) %s"
              .formatted(i, test(1), statement(depth - 1));
      case 7 ->
          "%s : for ( int %1$s : new int [ 2 ] ) { if ( %s ) break %1$s ; %s} "
              .formatted(i, test(1), statement(depth - 1));
      case 8 ->
          "switch ( %s ) { case 1 : %scase 2 : break ; default : %s} "
              .formatted(number(1), statement(depth - 1), statement(depth - 1));
      case 9 -> "try { " + statement(depth - 1) + "} finally { g ( y ) ; } ";
      default ->
          "{ int %s = %s ; do %swhile ( %1$s ++ == 0 ) ; } "
              .formatted(i, number(1), statement(depth - 1));
    };
  }

  private String number(int depth) {
    return switch (random.below(depth == 0 ? 4 : 9)) {
      case 0, 1 -> "Verifier . nondetInt ( )";
      case 2 -> random.oneOf(List.of("x", "y", "x ++"));
      case 3 -> "f ( " + random.below(4) + " )";
      case 4 -> "f ( " + number(depth - 1) + " )";
      case 5 -> number(depth - 1) + " - " + number(depth - 1);
      case 6 ->
          "( " + test(depth - 1) + " ? " + number(depth - 1) + " : " + number(depth - 1) + " )";
      case 7 -> "use ( ( ) -> " + number(depth - 1) + " )";
      default -> "60 / ( 2 + " + number(depth - 1) + " )";
    };
  }

  private String test(int depth) {
    return switch (random.below(depth == 0 ? 1 : 4)) {
      case 0 -> number(depth) + random.oneOf(List.of(" < ", " != ", " >= ")) + number(0);
      case 1 -> test(depth - 1) + " && " + test(depth - 1);
      case 2 -> "( " + test(depth - 1) + " || " + test(depth - 1) + " )";
      default -> "! ( " + test(depth - 1) + " )";
    };
  }
}
