package io.github.witnesskit.replay.monitor;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Proof;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Witness;
import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Buildable;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Instrumentation;
import io.github.witnesskit.replay.run.Observed;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Tape;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.replay.search.Effort;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.testing.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The time that each run gets, for a violation witness and for a correctness witness. */
class RunLimitsTest {
  private static final Duration MINUTE = Duration.ofMinutes(1);

  private final List<Duration> cleanLimits = new ArrayList<>();
  private final List<Duration> quickLimits = new ArrayList<>();

  @TempDir Path directory;

  /** Reads one boolean and is then out of time, whatever it is given. It notes each limit. */
  private final class Endless implements Buildable, Executable, Executable.Runs {
    @Override
    public Executable build(Instrumentation request) {
      return this;
    }

    @Override
    public Map<Script.Check, String> unobservable() {
      return Map.of();
    }

    @Override
    public Runs start(Script script, Budget budget) {
      return this;
    }

    @Override
    public Trace run(Script script, Tape tape, Budget budget) {
      cleanLimits.add(budget.time());
      return timedOut();
    }

    @Override
    public Trace run(Tape tape, Duration limit) {
      quickLimits.add(limit);
      return timedOut();
    }

    @Override
    public void close() {}
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFirstRunThatWasCutShortIsRepeatedInFull(boolean isProof) throws IOException {
    Duration search = isProof ? Duration.ZERO : Duration.ofMillis(1);
    assertThat(validate(isProof, MINUTE, search).reason()).contains("out of time");
    assertThat(cleanLimits).containsExactly(Duration.ofSeconds(3), MINUTE).inOrder();
  }

  @Test
  void aProofThatIsSearchedGetsNoLongRun() throws IOException {
    assertThat(validate(true, MINUTE, Duration.ofMillis(1)).reason()).contains("out of time");
    assertThat(cleanLimits).containsExactly(Duration.ofSeconds(3));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theSearchKeepsTheTimeLimit(boolean isProof) throws IOException {
    Duration limit = Duration.ofMillis(10);
    validate(isProof, limit, MINUTE);
    assertThat(Collections.max(quickLimits)).isEqualTo(limit);
    assertThat(cleanLimits).containsExactly(limit);
  }

  private Ruling validate(boolean isProof, Duration limit, Duration search) throws IOException {
    String source = "class Main { public static void main(String[] a) {\nassert false; } }";
    Task task = Task.java().input(Scratch.write(directory, "Main.java", source)).build();
    Metadata metadata = Metadata.builder(Task.Language.JAVA).build();
    Witness witness =
        isProof
            ? new Witness(metadata, new Proof(List.of(), List.of(), List.of()))
            : new Witness(metadata, List.of(new Waypoint.Target(Location.of("Main.java", 2), 0)));
    return new Monitor(new Endless(), Resolver.of(task), new Budget(limit, 64), Effort.of(search))
        .validate(witness, Property.VALID_ASSERT, Optional.empty())
        .ruling();
  }

  private static Trace timedOut() {
    Trace.InputCall input =
        new Trace.InputCall(
            Optional.empty(), Optional.empty(), Optional.of(Value.of(false)), false);
    return new Trace(
        List.of(input),
        List.of(),
        0,
        List.of(),
        Trace.Ending.TIMED_OUT,
        Optional.empty(),
        "out of time",
        Optional.empty(),
        "",
        Observed.NOTHING);
  }
}
