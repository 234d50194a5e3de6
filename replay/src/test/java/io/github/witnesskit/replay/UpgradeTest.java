package io.github.witnesskit.replay;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.Property.VALID_ASSERT;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A graph that names only lines becomes an exact witness. */
class UpgradeTest {
  @TempDir Path directory;

  @Test
  void onlyAGraphsTargetMayBeTheLineOfTheFrame() throws IOException {
    Subject s =
        Subject.main(
            directory,
            VALID_ASSERT,
            """
            int x = Verifier.nondetInt();
            assert x != 1 :
              String.valueOf(x); assert x != 2 :
              String.valueOf(x);""");
    assertThat(s.validate(s.returns(3, 0, 1), s.target(5, 0)).toString()).startsWith("undecided");
    assertThat(s.validate(s.returns(3, 0, 1), s.target(5, 22)).isConfirmed()).isFalse();
    // No statement starts on the last line, which only GraphML allows.
    Waypoint[] last = {s.returns(3, 0, 2), s.target(6, 0)};
    assertThat(s.validate(last).isConfirmed()).isFalse();
    s.replay().validate(s.graph(last)).assertConfirmed();
    assertThat(Subject.codes(s.replay().upgrade(s.graph(last)))).isEmpty();
  }

  @Test
  void anUpgradeTakesValuesThatCameThroughAWrapper() throws IOException {
    Subject s =
        Subject.members(
            directory,
            VALID_ASSERT,
            """
            static int next() { return Verifier.nondetInt(); }
            static int one() { return 1; }
            public static void main(String[] a) {
            int x = next();
            int y = one();
            int z = Verifier.nondetInt();
            if (y > 0) y = Main.next();
            assert x != 4 || z != 5 || y != 6; }""");
    Recording recording =
        s.replay()
            .upgrade(
                s.graph(
                    assigned(s, 5, "x", 4),
                    assigned(s, 6, "y", 1),
                    assigned(s, 7, "z", 5),
                    assigned(s, 8, "y", 6)));
    assertThat(Subject.places(s.witnessOf(recording)))
        .containsExactly("2:47", "7:28", "2:47", "9:1")
        .inOrder();
  }

  @Test
  void anUpgradeIgnoresOtherVariablesAndWarnsOfAnotherTarget() throws IOException {
    Subject s =
        Subject.main(
            directory,
            VALID_ASSERT,
            "int x = Verifier.nondetInt();\nint y = x + 1;\nassert y < 9; assert y < 5;");
    Waypoint x = assigned(s, 3, "x", 4);
    Recording recording = s.replay().upgrade(s.graph(x, assigned(s, 4, "y", 5), s.target(5, 0)));
    assertThat(Subject.places(s.witnessOf(recording))).containsExactly("3:28", "5:15").inOrder();
    assertThat(recording.orElseThrow().producer().orElseThrow().name()).isEqualTo("Tool");
    assertThat(Subject.codes(recording)).isEmpty();
    assertThat(Subject.codes(s.replay().upgrade(s.graph(x, s.target(4, 0)))))
        .contains("other-target");
  }

  private static Waypoint assigned(Subject s, int line, String name, int value) {
    Constraint constraint = new Constraint.Variable(name, Value.of(value));
    return new Waypoint.Assumption(s.at(line, 0), constraint, true, Waypoint.Action.FOLLOW, 0);
  }
}
