package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Property;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Witness;
import io.github.witnesskit.testing.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;

/** A small Java task on disk, with the event file of its bug. */
record Project(Path directory) {
  static final String SOURCE =
      """
      import org.sosy_lab.sv_benchmarks.Verifier;

      public class Main {
        public static void main(String[] args) {
          int n = Verifier.nondetInt();
          String name = Verifier.nondetString();
          for (; n < 3; n += Verifier.nondetInt()) n += Verifier.nondetInt();
          assert !name.equals("é@@@");
        }
      }
      """;
  static final String EVENTS =
      """
      {"kind": "header", "version": 1, "producer": {"name": "Tool", "version": "7"}}
      {"kind": "nondet_return", "type": "int", "value": "0", "location": {"class_name": "Main", "line": 5, "call_index": 0}}
      {"kind": "nondet_return", "type": "String", "value": "é@@@", "location": {"class_name": "Main", "line": 6, "call_index": 0}}
      {"kind": "nondet_return", "type": "int", "value": "1", "location": {"class_name": "Main", "line": 7, "call_index": 1}}
      {"kind": "nondet_return", "type": "int", "value": "2", "location": {"class_name": "Main", "line": 7, "call_index": 0}}
      {"kind": "violation", "throwable": "java.lang.AssertionError", "frames": [{"class_name": "Main", "line": 8}]}
      """;
  static final String MARKERS =
      "starting\n"
          + marker("WITNESS", "0@@@5@@@Main@@@main([Ljava/lang/String;)V")
          + marker(
              "WITNESS", "é@@@@@@6@@@Main@@@main([Ljava/lang/String;)V@@@0@@@Ljava/lang/String;@@@")
          + marker("WITNESS", "1@@@7@@@Main@@@main([Ljava/lang/String;)V@@@0@@@I@@@Main.java")
          + marker("WITNESS", "2@@@7@@@Main@@@main([Ljava/lang/String;)V@@@1@@@I@@@Main.java")
          + marker(
              "WITNESS_TARGET",
              "java.lang.AssertionError@@@de.uzl.its.swat.X@@@@-1;Main@@Main.java@@8");
  static final List<String> WAYPOINTS =
      List.of(
          "5:32 \\result == 0",
          "6:41 \\result.equals(\"\\u00e9@@@\")",
          "7:70 \\result == 1",
          "7:43 \\result == 2",
          "8:5");

  static Project in(Path directory) {
    Project project = new Project(directory);
    project.write("src/Main.java", SOURCE);
    project.write("events.jsonl", EVENTS);
    project.write("markers.log", MARKERS);
    project.write("valid-assert.prp", Property.VALID_ASSERT.specification() + "\n");
    project.write(
        "task.yml",
        "input_files: src\nproperties:\n  - property_file: valid-assert.prp\noptions:\n  language: Java\n");
    return project;
  }

  static String marker(String kind, String payload) {
    return "[main] [" + kind + "] " + base64(payload) + "\n";
  }

  static String base64(String text) {
    return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
  }

  Path path(String name) {
    return directory.resolve(name);
  }

  Path write(String name, String text) {
    return Scratch.write(directory, name, text);
  }

  /** Replaces text in a file, where it must occur. */
  Path edit(String name, String old, String replacement) throws IOException {
    String text = Files.readString(path(name));
    assertThat(text).contains(old);
    return write(name, text.replace(old, replacement));
  }

  /** Runs a command on the task, writing to {@code out}. */
  Run run(Object... args) {
    return Run.of(args, "--task", path("task.yml"), "--out-dir", path("out"));
  }

  Run events(Object... options) {
    return run("events", "--events", path("events.jsonl"), options);
  }

  Witness witness() throws InputException {
    return Witness.read(path("out/witness.yml"));
  }

  /** The written waypoints, in the form of {@link #WAYPOINTS}. */
  List<String> waypoints() throws InputException {
    return describe(witness());
  }

  static List<String> describe(Witness witness) {
    return witness.waypoints().stream()
        .map(
            waypoint ->
                waypoint.location().line()
                    + ":"
                    + waypoint.location().column().orElse(0)
                    + (waypoint instanceof Waypoint.FunctionReturn call
                        ? " " + call.constraint().text(witness.metadata().language())
                        : ""))
        .toList();
  }
}
