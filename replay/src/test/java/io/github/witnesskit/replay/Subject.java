package io.github.witnesskit.replay;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Producer;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.Witnesses;
import io.github.witnesskit.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A small task in a directory, and witnesses for it that are written by hand. */
record Subject(Task task, Replay replay, String file) {
  /** A class Main whose members start on line 2. */
  static Subject members(Path directory, Property property, String members) throws IOException {
    return java(
        directory,
        property,
        "import org.sosy_lab.sv_benchmarks.*; import java.util.*; public class Main {\n"
            + members
            + "\n}\n");
  }

  /** A method main whose statements start on line 3. */
  static Subject main(Path directory, Property property, String body) throws IOException {
    return members(
        directory,
        property,
        "public static void main(String[] a) throws Exception {\n" + body + "\n}");
  }

  static Subject java(Path directory, Property property, String source) throws IOException {
    return of(Task.java().property(property), directory, "Main.java", source);
  }

  /** A C program for unreach-call that starts on line 2. */
  static Subject c(Path directory, String program) throws IOException {
    return c(
        directory,
        Property.UNREACH_CALL,
        "a.c",
        "int __VERIFIER_nondet_int(void); void reach_error(void);\n" + program);
  }

  static Subject c(Path directory, Property property, String file, String source)
      throws IOException {
    Programs.require("cc");
    return of(Task.c().property(property).dataModel(Task.DataModel.LP64), directory, file, source);
  }

  /**
   * Functions that are both C and Java, and start on line 2. MAIN stands for the head of main,
   * INPUT for a nondet call, and FAIL for the bug.
   */
  static Subject in(Task.Language language, Path directory, String functions) throws IOException {
    if (language == Task.Language.C) {
      return c(
          directory,
          functions
              .replace("MAIN", "int main(void)")
              .replace("INPUT", "__VERIFIER_nondet_int()")
              .replace("FAIL", "reach_error()"));
    }
    return members(
        directory,
        Property.VALID_ASSERT,
        functions
            .replace("MAIN", "public static void main(String[] args)")
            .replace("INPUT", "Verifier.nondetInt()")
            .replace("FAIL", "assert false"));
  }

  static Subject of(Task.Builder builder, Path directory, String file, String source)
      throws IOException {
    Files.writeString(directory.resolve(file), source);
    Task task = builder.baseDirectory(directory).input(Path.of("")).build();
    return new Subject(task, Replay.of(task), file);
  }

  Waypoint returns(int line, int column, Value value) {
    return new Waypoint.FunctionReturn(
        at(line, column), new Constraint.Result(value), Action.FOLLOW, 0);
  }

  Waypoint returns(int line, int column, int value) {
    return returns(line, column, Value.of(value));
  }

  Waypoint target(int line, int column) {
    return new Waypoint.Target(at(line, column), 0);
  }

  Location at(int line, int column) {
    return column == 0 ? Location.of(file, line) : Location.of(file, line, column);
  }

  Verdict validate(Waypoint... waypoints) throws IOException {
    return replay.validate(witness(waypoints));
  }

  /** The results and targets as Java's GraphML has them: at whole lines, and without types. */
  Witness graph(Waypoint... waypoints) {
    List<Waypoint> edges = new ArrayList<>();
    for (Waypoint waypoint : waypoints) {
      Location line = Location.wholeLine(file, waypoint.location().line());
      if (waypoint instanceof Waypoint.FunctionReturn call
          && call.constraint() instanceof Constraint.Result result) {
        edges.add(
            new Waypoint.FunctionReturn(
                line,
                new Constraint.Result(result.value(), task.language() == Task.Language.C),
                Action.FOLLOW,
                0));
      } else {
        edges.add(waypoint instanceof Waypoint.Target ? new Waypoint.Target(line, 0) : waypoint);
      }
    }
    if (edges.stream().noneMatch(Waypoint.Target.class::isInstance)) {
      edges.add(new Waypoint.Target(Location.ANYWHERE, 0));
    }
    return witness(edges.toArray(Waypoint[]::new));
  }

  Witness witness(Waypoint... waypoints) {
    return new Witness(
        Metadata.builder(task.language()).producer(new Producer("Tool", "1")).build(),
        List.of(waypoints));
  }

  /** Each waypoint is a line, with - before it to avoid, and then its {@link WaypointNotation}. */
  Witness witnessOnLines(String... waypoints) {
    List<Waypoint> parsed = new ArrayList<>();
    for (String text : waypoints) {
      String[] parts = text.split(" ", 2);
      Action action = text.startsWith("-") ? Action.AVOID : Action.FOLLOW;
      Location line = at(Math.abs(Integer.parseInt(parts[0])), 0);
      parsed.add(WaypointNotation.parse(parts[1], task.language(), line, action, 0));
    }
    return witness(parsed.toArray(Waypoint[]::new));
  }

  /** Records a run, checks that its witness is confirmed, and returns its places. */
  List<String> record(int... values) throws IOException {
    Witness witness = witnessOf(replay.run(IntStream.of(values).mapToObj(Value::of).toList()));
    replay.validate(witness).assertConfirmed();
    return places(witness);
  }

  Witness witnessOf(Recording recording) throws IOException {
    return Witnesses.of(task).from(recording.orElseThrow()).onDiagnostic(d -> {}).build();
  }

  static List<String> codes(Recording recording) {
    return recording.orElseThrow().diagnostics().stream().map(Diagnostic::code).toList();
  }

  /** Each waypoint's line and column, and its file unless that is Main.java. */
  static List<String> places(Witness witness) {
    return witness.waypoints().stream()
        .map(waypoint -> waypoint.location().toString().replace("Main.java:", ""))
        .toList();
  }
}
