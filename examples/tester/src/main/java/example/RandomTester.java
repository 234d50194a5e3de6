package example;

import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Violation;
import io.github.witnesskit.Witnesses;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.sosy_lab.sv_benchmarks.Verifier;

/** Runs a program on random values until an assertion fails, and writes that run's witness. */
public final class RandomTester {
  /** Takes the directory of Main.java, and one for the classes and the witness. */
  public static void main(String[] args) throws Exception {
    Path source = Path.of(args[0], "Main.java");
    Path output = Files.createDirectories(Path.of(args[1]));
    ToolProvider.getSystemJavaCompiler().run(null, null, null, "-d", args[1], source.toString());
    // The strings that a program mentions are good guesses for its inputs.
    Pattern.compile("\"(\\w+)\"")
        .matcher(Files.readString(source))
        .results()
        .forEach(literal -> Verifier.WORDS.add(literal.group(1)));

    Task task = Task.java().input(Path.of(args[0])).property(Property.VALID_ASSERT).build();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {output.toUri().toURL()})) {
      loader.setDefaultAssertionStatus(true);
      Method main = loader.loadClass("Main").getMethod("main", String[].class);
      for (int run = 0; run < 100_000; run++) {
        Verifier.RUN.clear();
        try {
          main.invoke(null, (Object) new String[0]);
        } catch (InvocationTargetException e) {
          if (e.getCause() instanceof AssertionError) {
            Counterexample found = new Counterexample(Verifier.RUN, Violation.of(e));
            System.out.println(Witnesses.of(task).from(found).writeTo(output).files());
            return;
          }
        }
      }
    }
    System.out.println("No assertion failed.");
  }
}
