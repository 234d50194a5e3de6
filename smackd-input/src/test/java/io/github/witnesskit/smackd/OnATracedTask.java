package io.github.witnesskit.smackd;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Witness;
import io.github.witnesskit.Witnesses;
import io.github.witnesskit.write.WitnessMaker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** The base of the tests that turn a trace into a witness. They may change the task first. */
abstract class OnATracedTask {
  private static final String PROGRAM =
      """
      void reach_error() { assert(0); }
      void *run(void *p) {
        g = __VERIFIER_nondet_int();
        assert(g);
      }
      int main() {
        pthread_create(&t, 0, run, 0);
        char c = __VERIFIER_nondet_char();
        p = __VERIFIER_nondet_pointer();
        assume(__VERIFIER_nondet_char() < __VERIFIER_nondet_int());
        if (c) run(0); else reach_error();
        if (g) return 1;
      }
      """;

  @TempDir Path directory;
  String program = PROGRAM;
  String file = "a.c";
  Property property = Property.UNREACH_CALL;
  final List<String> codes = new ArrayList<>();

  Task task() throws IOException {
    Files.createDirectories(directory.resolve(file).getParent());
    Files.writeString(directory.resolve(file), program);
    return Task.c()
        .baseDirectory(directory)
        .input(Path.of(file))
        .property(property)
        .dataModel(Task.DataModel.LP64)
        .build();
  }

  /** The waypoints, each as "thread line:column what". */
  String witness(String trace) throws IOException {
    Task task = task();
    Counterexample run = Traces.failed(trace).counterexample(task);
    Witness witness;
    try {
      witness = Witnesses.of(task).from(run).onDiagnostic(found -> codes.add(found.code())).build();
    } catch (InputException listedInCodes) {
      // This is what writeTo writes in spite of errors.
      witness = new WitnessMaker(task).sketch(run);
    }
    return String.join(", ", witness.waypoints().stream().map(OnATracedTask::describe).toList());
  }

  private static String describe(Waypoint waypoint) {
    String what = "target";
    if (waypoint instanceof Waypoint.FunctionReturn call) {
      what = ((Constraint.Result) call.constraint()).value().literal();
    } else if (waypoint instanceof Waypoint.FunctionEnter enter) {
      what = "starts " + enter.fork().orElseThrow().function().orElse("?");
    }
    Location at = waypoint.location();
    return waypoint.thread() + " " + at.line() + ":" + at.column().orElse(0) + " " + what;
  }
}
