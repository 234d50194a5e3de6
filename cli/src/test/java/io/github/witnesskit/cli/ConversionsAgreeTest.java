package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.WitnessFormat;
import io.github.witnesskit.Witnesses;
import io.github.witnesskit.replay.Replay;
import io.github.witnesskit.replay.Verdict;
import io.github.witnesskit.replay.Verdict.Outcome;
import io.github.witnesskit.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Converts generated witnesses both ways. No verdict may turn into its opposite. */
class ConversionsAgreeTest {
  private static final int PROGRAMS = 6;
  private static final int STEPS = 2;
  private static final int FIRST_LINE = 5;

  private static final List<String> LINES =
      List.of(
          "if (x == 1) reach_error();",
          "if (x + s == 2) reach_error();",
          "if (s == 1) reach_error();",
          "if (x == 1) f(); else f();",
          "x ? f() : f();",
          "if (s == 1) f();");

  @TempDir Path directory;
  private final Random random = new Random(26);
  private final List<String> lines = new ArrayList<>();
  private int compared;

  @Test
  void noVerdictTurnsIntoItsOpposite() throws IOException {
    Programs.require("cc");
    for (int i = 0; i < PROGRAMS; i++) {
      Task task = generateTask(directory.resolve("task" + i));
      Replay replay = Replay.of(task).withSearch(Duration.ZERO);
      for (int j = 0; j < STEPS; j++) {
        Waypoint step = randomStep();
        Location target = randomPlace("reach_error()");
        for (int x = 0; x < 3; x++) {
          List<Waypoint> exact = List.of(input(x), step, new Waypoint.Target(target, 0));
          compare(task, replay, witness(exact), "graphml");
          compare(
              task,
              replay,
              witness(exact.stream().map(ConversionsAgreeTest::edge).toList()),
              "yaml");
        }
      }
    }
    assertThat(compared).isAtLeast(PROGRAMS * STEPS);
  }

  private void compare(Task task, Replay replay, Witness original, String format)
      throws IOException {
    Path out = Files.createTempDirectory(directory, format);
    Witnesses.of(task)
        .from(original)
        .onDiagnostic(ignored -> {})
        .writeTo(
            out,
            WitnessFormat.available().stream()
                .filter(each -> each.name().equalsIgnoreCase(format))
                .toList());
    Path file = out.resolve(format.equals("yaml") ? "witness.yml" : "witness.graphml");
    if (!Files.exists(file)) {
      return;
    }
    compared++;
    Verdict before = replay.validate(original);
    boolean missesOnlyTarget =
        format.equals("graphml") && before.reason().contains("but the target is");
    if (before.outcome() == Outcome.UNDECIDED || missesOnlyTarget) {
      return;
    }
    assertWithMessage("%s\n%s\n%s", String.join("\n", lines), original.waypoints(), before)
        .that(replay.validate(Witness.read(file)).outcome())
        .isAnyOf(before.outcome(), Outcome.UNDECIDED);
  }

  /** Half of the programs run their lines twice, through a macro. */
  private Task generateTask(Path folder) throws IOException {
    boolean repeats = random.nextBoolean();
    lines.clear();
    lines.add("int __VERIFIER_nondet_int(void); void reach_error(void); void f(void) {}");
    lines.add(repeats ? "#define RETRY goto again" : "");
    lines.add("int main(void) { int s = 0;");
    lines.add("int x = __VERIFIER_nondet_int(); again:");
    random.ints(0, LINES.size()).distinct().limit(3).forEach(i -> lines.add(LINES.get(i)));
    lines.add(repeats ? "if (s++ == 0) RETRY;" : "if (s++ == 0) f();");
    lines.add("if (x == 2) f();");
    lines.add("reach_error(); }");
    Files.write(Files.createDirectory(folder).resolve("a.c"), lines);
    return Task.c()
        .baseDirectory(folder)
        .input(Path.of("a.c"))
        .property(Property.UNREACH_CALL)
        .dataModel(Task.DataModel.LP64)
        .build();
  }

  private Waypoint randomStep() {
    Action action = random.nextInt(3) == 0 ? Action.AVOID : Action.FOLLOW;
    if (random.nextBoolean()) {
      return new Waypoint.Branching(
          randomPlace("if ("), Boolean.toString(random.nextBoolean()), action, 0);
    }
    Location call = randomPlace("f()");
    Location close = Location.of("a.c", call.line(), call.column().getAsInt() + 2);
    return new Waypoint.FunctionEnter(close, Optional.empty(), action, 0);
  }

  /** The start of one of the occurrences of a text. */
  private Location randomPlace(String text) {
    List<Location> places = new ArrayList<>();
    for (int line = FIRST_LINE; line <= lines.size(); line++) {
      String code = lines.get(line - 1);
      for (int at = code.indexOf(text); at >= 0; at = code.indexOf(text, at + 1)) {
        places.add(Location.of("a.c", line, at + 1));
      }
    }
    return places.get(random.nextInt(places.size()));
  }

  private static Waypoint input(int value) {
    return new Waypoint.FunctionReturn(
        Location.of("a.c", 4, 31), new Constraint.Result(Value.of(value)), Action.FOLLOW, 0);
  }

  private static Waypoint edge(Waypoint exact) {
    Location line = Location.wholeLine("a.c", exact.location().line());
    if (exact instanceof Waypoint.FunctionEnter) {
      return exact.at(line.with(line.context().calling("f")));
    }
    return exact.at(line);
  }

  private static Witness witness(List<Waypoint> waypoints) {
    return new Witness(Metadata.builder(Task.Language.C).build(), waypoints);
  }
}
