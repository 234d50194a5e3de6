package io.github.witnesskit.viewer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Producer;
import io.github.witnesskit.Task;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.smackd.SmackTrace;
import io.github.witnesskit.testing.Scratch;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Small programs and runs of them, for the tests of the views. */
final class Samples {
  static final String JAVA =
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

  static final String C =
      """
      int total = 1;
      int twice(int n) {
        int total2 = n + n;
        return total2;
      }
      void *worker(void *unused) {
        /* é */ total = __VERIFIER_nondet_char();
      }
      int main(void) {
        int n = __VERIFIER_nondet_int();
        n = twice(n);
        pthread_create(&t, 0, worker, 0);
        assert(n != total);
      }
      """;

  /** A run of {@link #C} as SMACK 2.8 records it, in the notation of {@link #trace}. */
  static final String C_RUN =
      """
      1 lib:1885:3 total = 1
      1 a.c:10:11 smack:entry:main = -1032, CALL __VERIFIER_nondet_int
      1 lib:1463:11 smack:ext:__SMACK_nondet_int = -2, x = -2
      1 a.c:10:11 RETURN from __VERIFIER_nondet_int, smack:ext:__VERIFIER_nondet_int = -2, n = -2
      1 a.c:11:7 CALL twice
      1 a.c:3:16 twice:arg:n = -2
      1 a.c:3:20
      1 a.c:3:18 total2 = -4
      1 a.c:4:10
      1 a.c:4:3
      1 a.c:11:7 RETURN from twice, n = -4
      1 a.c:12:3 CALL pthread_create
      1 lib:279:3 FORK __call_wrapper
      2 lib:264:3 CALL devirtbounce
      2 a.c:7:20 CALL worker, smack:ext:__VERIFIER_nondet_char = 252UL
      2 a.c:7:18 total = -4
      2 lib:264:3 RETURN from worker, RETURN from devirtbounce
      1 a.c:12:3 RETURN from pthread_create
      1 a.c:13:3 CALL __VERIFIER_assert
      1 lib:52:3 __VERIFIER_assert:arg:x = 0
      1 a.c:13:3 RETURN from __VERIFIER_assert
      """;

  /** A run of {@link #JAVA}. */
  static final List<Counterexample.Event> RUN =
      List.of(returned(Value.of(2), 4), returned(Value.of("a"), 5), returned(Value.of("b"), 5));

  private Samples() {}

  /**
   * The JSON of a trace that fails at {@code lib:52:3}.
   *
   * @param steps lines of a thread, a position and a description; {@code lib} is SMACK's library
   */
  static String trace(String steps) {
    String entry =
        "{\"threadid\": $1, \"file\": \"$2\", \"line\": $3, \"column\": $4, \"description\": \"$5\"}";
    String json =
        steps
            .lines()
            .map(line -> line.replaceFirst("(\\d+) (.+?):(\\d+):(\\d+) ?(.*)", entry))
            .collect(joining(",\n"));
    return ("{\"passed?\": false, \"failsAt\": {\"file\": \"lib\", \"line\": 52, \"column\": 3}, \"traces\": ["
            + json
            + "]}")
        .replace("\"lib\"", "\"share/smack/lib/smack.c\"");
  }

  static View c(String steps, Optional<Task> task) throws IOException {
    byte[] json = trace(steps).getBytes(UTF_8);
    return viewer(task)
        .view(SmackTrace.read(new ByteArrayInputStream(json), "trace.json"), "trace.json");
  }

  static Counterexample.Event returned(Value value, int line) {
    return new Counterexample.Returned(value, CallSite.inClass("Main", "Main.java", line), 0);
  }

  /** A run that ends in an AssertionError on line 6. */
  static Counterexample run(List<Counterexample.Event> events) {
    return new Counterexample(
        events,
        Violation.of("java.lang.AssertionError", List.of(CallSite.inClass("Main", "Main.java", 6))),
        Optional.of(new Producer("Prover", "2.1")),
        List.of());
  }

  /** A trace of {@link #C} in which the main thread starts twelve others, which each set total. */
  static String twelveThreads() {
    StringBuilder steps = new StringBuilder("1 a.c:10:11 smack:entry:main = -1\n");
    for (int id = 2; id <= 13; id++) {
      steps.append("1 a.c:12:3 CALL pthread_create\n1 lib:279:3 FORK __call_wrapper\n");
      steps.append(id + " a.c:7:18 total = " + id + "\n1 a.c:12:3 RETURN from pthread_create\n");
    }
    return steps + "1 a.c:13:3 CALL __VERIFIER_assert\n1 lib:52:3";
  }

  /** A task of one file, which is Java or C by its name. */
  static Optional<Task> task(Path directory, String name, String source) throws IOException {
    Scratch.write(directory, name, source);
    Task.Builder task = name.endsWith(".java") ? Task.java() : Task.c();
    return Optional.of(task.baseDirectory(directory).input(Path.of(name)).build());
  }

  static View java(Path directory, String source, List<Counterexample.Event> events)
      throws IOException {
    return viewer(task(directory, "Main.java", source)).view(run(events), "run.jsonl");
  }

  static Viewer viewer(Optional<Task> task) {
    return task.map(Viewer::of).orElseGet(Viewer::withoutSources);
  }
}
