package io.github.witnesskit.replay.c;

import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Witness;
import io.github.witnesskit.replay.Verdict.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An edge that no run can pass prevents a confirmation. */
class CGraphEdgesTest {
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "@b// A comment.",
        "/* A long\n@b comment. */",
        "@b#define N 1",
        "#if 0\n@bx++;\n#endif",
        "#ifdef NEVER\n@bx++;\n#endif"
      })
  void anEdgeOnALineWithoutCode(String lines) throws IOException {
    CSubject s = program("", lines);
    s.expect(Outcome.UNDECIDED, "p.c:", s.graph("a = 1", "b", "t !"));
  }

  @Test
  void aWayAtALineWithoutABranch() throws IOException {
    CSubject s = program("", "@bx++;");
    s.expect(Outcome.UNDECIDED, "no branch", s.graph("a = 1", "b true", "t !"));
  }

  @Test
  void theLastEdgeOfAConditionSaysHowItGoes() throws IOException {
    CSubject s = program("", "@bif (x > 3 &&\n@cx < 9)\nx++;");
    s.expect(Outcome.CONFIRMED, "", s.graph("a = 10", "-b false", "b true", "c false", "t !"));
    s.expect(Outcome.CONFIRMED, "", s.graph("a = 5", "b true", "t !"));
    s.expect(Outcome.UNDECIDED, "which test", s.graph("a = 1", "b true", "t !"));
  }

  @Test
  void anAssumptionOnAGlobalDeclaration() throws IOException {
    CSubject s = program("@gint g = 1;\n@hint h;", "");
    s.expect(Outcome.CONFIRMED, "", s.graph("g g == 1", "h h == 0", "a = 1", "t !"));
    s.expect(Outcome.UNDECIDED, "", s.graph("g g == 1", "h h == 2", "a = 1", "t !"));
  }

  @Test
  void theEndOfAFunctionNeedsACall() throws IOException {
    CSubject s = program("void f(void) {\n@e}", "if (x) f();");
    s.expect(Outcome.CONFIRMED, "", s.graph("a = 1", "e", "t !"));
    s.expect(Outcome.UNDECIDED, "", s.graph("a = 0", "e", "t !"));
  }

  @Test
  void aFunctionThatIsEnteredThroughAPointer() throws IOException {
    CSubject s = program("void f(void) {} void g(void) {}", "@b(x ? f : g)();");
    Witness plain = s.graph("a = 1", "b", "t !");
    List<Waypoint> edges = plain.waypoints();
    Location line = edges.get(1).location();
    for (String name : List.of("f", "g")) {
      Waypoint enter =
          new Waypoint.FunctionEnter(
              line.with(line.context().calling(name)), Optional.empty(), Waypoint.Action.FOLLOW, 0);
      s.expect(
          name.equals("f") ? Outcome.CONFIRMED : Outcome.UNDECIDED,
          "",
          new Witness(plain.metadata(), List.of(edges.get(0), enter, edges.get(2))));
    }
  }

  @Test
  void aSinkOutlastsAnEdgeThatCannotBeObserved() throws IOException {
    CSubject s = program("", "@bx++;\n@c{\n}");
    s.expect(Outcome.UNDECIDED, "leaves the witness", s.graph("a = 1", "-b", "c", "t !"));
  }

  @Test
  void noProbeComesBeforeALocalLabel() throws IOException {
    CSubject s = program("", "{\n@b__label__ end;\nend: x++; }");
    s.expect(Outcome.UNDECIDED, "cannot observe", s.graph("a = 1", "b", "t !"));
  }

  @Test
  void aGraphCannotEndOutsideAllCode() throws IOException {
    CSubject s = new CSubject(directory, "/* A comment. */\nint main(void) { FAIL; }");
    Waypoint last = new Waypoint.Target(Location.wholeLine("p.c", 2), 0);
    s.expect(
        Outcome.UNDECIDED,
        "no run ends",
        new Witness(Metadata.builder(Language.C).build(), List.of(last)));
  }

  private CSubject program(String globals, String lines) throws IOException {
    return new CSubject(
        directory, globals + "\nint main(void) {\n@aint x = INPUT;\n" + lines + "\n@tFAIL; }");
  }
}
