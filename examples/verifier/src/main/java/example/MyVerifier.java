package example;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Report;
import io.github.witnesskit.Task;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.Witnesses;
import java.nio.file.Path;
import java.util.List;

/** The last step of a verifier that has found the bug in the demo task. */
public final class MyVerifier {
  private MyVerifier() {}

  public static void main(String[] args) {
    Task task =
        Task.java()
            .input(Path.of("../demo/src"))
            .property(Path.of("../demo/valid-assert.prp"))
            .producer("MyVerifier", "1.0")
            .build();
    Witnesses witnesses = Witnesses.of(task);

    // The sources are parsed while the search runs, so that little is left to do at its end.
    Thread preparing = new Thread(witnesses::prepare);
    preparing.setDaemon(true);
    preparing.start();

    Report report =
        witnesses
            .returned(Value.of(1), line(6))
            .returned(Value.of((short) 199), line(10))
            .returned(Value.of("WELCOME"), line(14))
            .violation(Violation.of("java.lang.AssertionError", List.of(line(18))))
            .writeTo(Path.of("target/witness"));

    report.files().values().forEach(System.out::println);
    if (report.hasErrors()) {
      System.exit(1);
    }
  }

  private static CallSite line(int line) {
    return CallSite.inClass("Main", "Main.java", line);
  }
}
