package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.EventFile;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Lint;
import io.github.witnesskit.Location;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.WitnessFormat;
import io.github.witnesskit.Witnesses;
import io.github.witnesskit.replay.Replay;
import io.github.witnesskit.smackd.InlineCalls;
import io.github.witnesskit.smackd.SmackTrace;
import io.github.witnesskit.testing.Scratch;
import io.github.witnesskit.viewer.Viewer;
import io.github.witnesskit.yaml.TaskDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** Callers branch on a diagnostic's code, so each of these faults must keep its own. */
class CodeTest {
  private static final String MAIN =
      """
      import org.sosy_lab.sv_benchmarks.Verifier;
      class Main { public static void main(String[] args) {
        int n = Verifier.nondetInt();
      } }
      """;
  private static final CallSite CALL = CallSite.inClass("Main", "Main.java", 3);

  @TempDir Path directory;

  @Test
  void ofFilesAndTasks() throws IOException {
    Path wide = Files.writeString(directory.resolve("wide.yml"), "- a", UTF_16);
    Path empty = write("empty", "");
    Path program = write("a.c", "int main(void) { return 0; }");
    Task nothing = Task.java().input(Files.createDirectory(directory.resolve("none"))).build();
    Task unnamed = Task.c().input(program).dataModel(DataModel.LP64).build();
    Task unsized = Task.c().input(program).property(Property.NO_OVERFLOW).build();

    assertRefused(Code.UTF_16, () -> Witness.read(wide));
    assertRefused(Code.UNKNOWN_FORMAT, () -> WitnessFormat.read(program, List.of()));
    assertRefused(Code.BAD_TASK, () -> TaskDefinition.read(empty));
    assertRefused(Code.BAD_PROPERTY, () -> Property.read(empty));
    assertRefused(Code.NO_SOURCE, () -> Lint.of(nothing));
    assertRefused(Code.NO_PROPERTY, () -> Witnesses.of(unnamed).build());
    assertRefused(Code.NO_DATA_MODEL, () -> Witnesses.of(unsized).build());
  }

  @Test
  void ofEventsAndTraces() {
    String header =
        "{\"kind\": \"header\", \"schema\": \"witnesscreator-events\", \"version\": 99}";

    assertRefused(Code.NO_EVENTS, () -> EventFile.read(write("e", "")));
    assertRefused(Code.UNKNOWN_VERSION, () -> EventFile.read(write("e", header)));
    assertRefused(Code.NO_TRACE, () -> SmackTrace.read(write("t", "hello")));
    assertRefused(Code.BAD_JSON, () -> SmackTrace.read(write("t", "{\"passed?\": false, ]")));
    assertRefused(Code.BAD_TRACE, () -> SmackTrace.read(write("t", "{\"traces\": 1}")));
    assertRefused(Code.REACH_REPORT, () -> SmackTrace.read(write("t", "{\"a.c\": [[1, 2]]}")));
  }

  @Test
  void ofATraceWithTwoExecutions() throws InputException {
    Task task =
        Task.c()
            .input(write("a.c", "int main(void) {\n  return 0;\n}\n"))
            .dataModel(DataModel.LP64)
            .property(Property.NO_OVERFLOW)
            .build();
    String step =
        "{\"threadid\": 1, \"file\": \"a.c\", \"line\": 2, \"column\": 3, \"description\": \"%s\"}";
    String steps =
        Stream.of("", "smack:entry:main = 1", "", "smack:entry:main = 1", "")
            .map(step::formatted)
            .collect(joining(", "));
    Path trace =
        write(
            "t",
            "{\"passed?\": false, \"failsAt\": %s, \"traces\": [%s]}"
                .formatted(step.formatted(""), steps));

    assertThat(kinds(SmackTrace.read(trace).counterexample(task).diagnostics()))
        .containsAtLeast(Code.SEVERAL_EXECUTIONS, Code.OVERFLOW);
  }

  @Test
  void ofInlineBoogie() throws InputException {
    Path program = write("a.c", "void f(void) { __SMACK_code(\"assume @ > @;\", 1); }");

    assertThat(
            InlineCalls.of(Task.c().input(program).build())
                .calls()
                .get(0)
                .problem()
                .map(Diagnostic::kind))
        .hasValue(Code.BAD_INLINE_CODE);
  }

  @Test
  void ofPlaces() throws InputException {
    Task task =
        Task.java()
            .input(write("a/Main.java", MAIN))
            .input(write("b/Main.java", MAIN))
            .property(Property.VALID_ASSERT)
            .build();
    List<Diagnostic> said = new ArrayList<>();
    Witness witness =
        Witnesses.of(task)
            .onDiagnostic(said::add)
            .returned(Value.of(1), CALL)
            .violation(Violation.unstated())
            .build();
    Waypoint value = witness.waypoints().get(0);
    Witness inJdk =
        new Witness(
            witness.metadata(),
            List.of(
                new Waypoint.Visit(
                    Location.wholeLine("java/lang/Object.java", 1), Action.FOLLOW, 0),
                value));
    Witness tooFar =
        new Witness(
            witness.metadata(), List.of(value.at(Location.of(value.location().file(), 99))));

    assertRefused(Code.NO_TARGET, Witnesses.of(task).onDiagnostic(said::add).from(inJdk)::build);
    said.addAll(Viewer.of(task).view(tooFar, "w").diagnostics());

    assertThat(kinds(said))
        .containsAtLeast(Code.DUPLICATE_CLASS, Code.OUTSIDE_TASK, Code.NO_SOURCE_LINE);
  }

  @Test
  void ofAResultThatIsNoSingleValue() throws InputException {
    Task task = Task.java().input(write("Main.java", MAIN)).property(Property.VALID_ASSERT).build();
    Witness open =
        Witnesses.of(task)
            .onDiagnostic(any -> {})
            .returnedWith("\\result > 0", CALL)
            .violation(Violation.unstated())
            .build();

    assertRefused(Code.BAD_VALUE, () -> Replay.of(task).upgrade(open));
  }

  private Path write(String name, String text) {
    return Scratch.write(directory, name, text);
  }

  private static List<Code> kinds(List<Diagnostic> diagnostics) {
    return diagnostics.stream().map(Diagnostic::kind).toList();
  }

  static void assertRefused(Code code, Executable job) {
    assertThat(assertThrows(InputException.class, job).diagnostic().kind()).isEqualTo(code);
  }
}
