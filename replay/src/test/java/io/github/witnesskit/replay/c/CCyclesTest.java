package io.github.witnesskit.replay.c;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.Metadata;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.replay.Verdict;
import io.github.witnesskit.replay.Verdict.Outcome;
import io.github.witnesskit.replay.WaypointNotation;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The waypoints of a cycle must hold in each round. */
class CCyclesTest {
  @TempDir Path directory;

  @Test
  void rejectsACycleThatTheOnlyRunBreaksInALateRound() throws IOException {
    CSubject s =
        subject("int x = 0; @sx++; while (1) { @aif (x > 0) x++; @bif (x < 100000) x++; }");
    s.expect(Outcome.REJECTED, "in segment 3", cycle(s, 1, "s x == 0", "a true", "b true"));
  }

  @Test
  void givesItsValuesInEachRound() throws IOException {
    CSubject s = subject("int sum = 0; while (1) { sum += INPUT@a; @bif (sum < 50) continue; }");
    s.expect(Outcome.REJECTED, "leaves the witness", cycle(s, 0, "a = 1", "b true"));
  }

  @Test
  void doesNotRejectACycleThatHolds() throws IOException {
    CSubject s = subject("int x = 0; @sx++; while (1) { @aif (INPUT@i) x = 1 - x; }");
    Verdict verdict =
        s.replay()
            .withTimeLimit(Duration.ofSeconds(1))
            .validate(cycle(s, 1, "s x == 0", "i = 1", "a true"));
    assertThat(verdict.outcome()).isEqualTo(Outcome.UNDECIDED);
  }

  private CSubject subject(String body) throws IOException {
    return new CSubject(directory, "int main(void) { " + body + " }").with(Property.TERMINATION);
  }

  /** The waypoints after the first {@code stem} ones form the cycle. */
  private static Witness cycle(CSubject s, int stem, String... demands) {
    List<Waypoint> waypoints = new ArrayList<>();
    for (String demand : demands) {
      Action action = waypoints.size() < stem ? Action.FOLLOW : Action.CYCLE;
      waypoints.add(
          WaypointNotation.parse(
              demand.substring(2), Language.C, s.at(demand.charAt(0)), action, 0));
    }
    return new Witness(Metadata.builder(Language.C).build(), waypoints);
  }
}
