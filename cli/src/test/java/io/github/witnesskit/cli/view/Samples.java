package io.github.witnesskit.cli.view;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Task;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Small programs and runs of them, for the tests of the views. */
public final class Samples {
  public static final String JAVA =
      """
      import org.sosy_lab.sv_benchmarks.Verifier;
      class Main {
        public static void main(String[] args) {
          int n = Verifier.nondetInt();
          while (n-- > 0) Verifier.nondetString();
          assert n == 0;
        }
      }
      """;

  private Samples() {}

  static Counterexample.Event returned(Value value, int line) {
    return new Counterexample.Returned(value, CallSite.inClass("Main", "Main.java", line), 0);
  }

  /** A run that ends in an AssertionError on line 6. */
  static Counterexample run(List<Counterexample.Event> events) {
    return new Counterexample(
        events,
        Violation.of("java.lang.AssertionError", List.of(CallSite.inClass("Main", "Main.java", 6))),
        Optional.of(new Task.Producer("Prover", "2.1")),
        List.of());
  }

  /** A task of one file, which is Java or C by its name. */
  static Optional<Task> task(Path directory, String name, String source) throws IOException {
    Files.writeString(directory.resolve(name), source);
    Task.Builder task = name.endsWith(".java") ? Task.java() : Task.c();
    return Optional.of(task.baseDirectory(directory).input(Path.of(name)).build());
  }

  static View java(Path directory, String source, List<Counterexample.Event> events)
      throws IOException {
    return View.of("run.jsonl", run(events), task(directory, "Main.java", source));
  }

  static String listing(View view, boolean all) {
    StringWriter out = new StringWriter();
    new Listing(view, new PrintWriter(out), false, all).print();
    return out.toString();
  }
}
