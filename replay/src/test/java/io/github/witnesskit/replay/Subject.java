package io.github.witnesskit.replay;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.Location;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.Witnesses;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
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
    OptionalInt known = column == 0 ? OptionalInt.empty() : OptionalInt.of(column);
    return new Location(file, line, known, Location.Context.NONE);
  }

  Verdict validate(Waypoint... waypoints) throws IOException {
    return replay.validate(witness("2.4", waypoints));
  }

  Witness graph(Waypoint... waypoints) {
    return witness(Witness.Metadata.GRAPHML_VERSION, waypoints);
  }

  Witness witness(String version, Waypoint... waypoints) {
    return new Witness(
        new Witness.Metadata(
            Optional.of(version),
            Optional.empty(),
            Optional.empty(),
            new Task.Producer("Tool", "1"),
            task.language(),
            Optional.empty(),
            Optional.empty(),
            List.of()),
        List.of(waypoints));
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

  /** Each waypoint's line and column, and its file unless that is Main.java. */
  static List<String> places(Witness witness) {
    return witness.waypoints().stream()
        .map(waypoint -> waypoint.location().toString().replace("Main.java:", ""))
        .toList();
  }
}
