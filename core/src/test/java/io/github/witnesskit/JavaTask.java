package io.github.witnesskit;

import io.github.witnesskit.testing.Scratch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A Java task in a temporary directory. A comment {@code /*>*}{@code /} marks the next character.
 */
final class JavaTask {
  static final String IMPORT = "import org.sosy_lab.sv_benchmarks.Verifier; ";
  private static final String MARK = "/*>*/";

  final List<Diagnostic> diagnostics = new ArrayList<>();
  private final Path directory;
  private final List<String> marks = new ArrayList<>();

  JavaTask(Path directory) {
    this.directory = directory;
  }

  JavaTask file(String name, String source) {
    Scratch.write(directory, "src/" + name, source);
    List<String> lines = source.replace("\ufeff", "").lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      for (int at = line.indexOf(MARK); at >= 0; at = line.indexOf(MARK, at + 1)) {
        marks.add(
            "src/" + name + ":" + (i + 1) + ":" + (line.codePointCount(0, at + MARK.length()) + 1));
      }
    }
    return this;
  }

  /** Main.java, with these statements from line 2 on. */
  JavaTask main(String statements) {
    return file(
        "Main.java",
        IMPORT + "class Main { public static void main(String[] args) {\n" + statements + "\n} }");
  }

  /** The marked places, in the order of the text. */
  List<String> marks() {
    return marks;
  }

  Task.Builder task() {
    return Task.java().baseDirectory(directory).input(Path.of("src"));
  }

  Witnesses witnesses() {
    return Witnesses.of(task().property(Property.VALID_ASSERT).build())
        .onDiagnostic(diagnostics::add);
  }

  /** Where a value's waypoint lands. */
  String locate(Value value, CallSite site) throws InputException {
    return places(Written.by(witnesses().returned(value, site))).get(0);
  }

  /** Where the target of a throwable lands, under the property that it violates. */
  Optional<String> target(String thrown, CallSite... frames) throws InputException {
    Property property =
        thrown.endsWith("AssertionError") ? Property.VALID_ASSERT : Property.NO_RUNTIME_EXCEPTION;
    return Written.by(
            Witnesses.of(task().property(property).build())
                .onDiagnostic(diagnostics::add)
                .violation(Violation.of(thrown, List.of(frames))))
        .target()
        .map(Location::toString);
  }

  List<String> codes() {
    return diagnostics.stream().map(Diagnostic::code).toList();
  }

  static List<String> places(Witness witness) {
    return witness.waypoints().stream().map(waypoint -> waypoint.location().toString()).toList();
  }

  static CallSite.InClass inMain(int line, int index) {
    return CallSite.inClass("Main", "Main.java", line, index);
  }
}
