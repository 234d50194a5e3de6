package io.github.witnesskit.bytecode;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.Witnesses;
import io.github.witnesskit.testing.Programs;
import io.github.witnesskit.testing.Scratch;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.sosy_lab.sv_benchmarks.Verifier;

/** A compiled class Main, in which each {@code #} is a nondet call that tells its true place. */
final class MarkedProgram {
  final Path classes;
  private final Path file;
  private final List<String> places = new ArrayList<>();

  /** Takes the class's members, which start on line 2 and include {@code static void run()}. */
  MarkedProgram(Path directory, String members, String... options) {
    StringBuilder source = new StringBuilder("import org.sosy_lab.sv_benchmarks.Verifier; ");
    source.append("public class Main { static int x; static int id(int v) { return v; }\n");
    int line = 2;
    for (int i = 0; i < members.length(); i++) {
      char c = members.charAt(i);
      if (c == '#') {
        source.append("Verifier.mark(" + places.size() + ", Verifier.nondetInt()");
        int column = source.length() - source.lastIndexOf("\n") - 1;
        places.add(line + ":" + column);
      }
      line += c == '\n' ? 1 : 0;
      source.append(c == '#' ? ')' : c);
    }
    source.append("\npublic static void main() { run(); } }\n");
    file = Scratch.write(directory, "Main.java", source.toString());
    classes = directory.resolve("classes");
    Programs.javac(Stream.concat(Stream.of(options), Stream.of("-d", classes, file)).toArray());
  }

  List<Verifier.Seen> run() throws IOException, ReflectiveOperationException {
    try (URLClassLoader loader =
        new URLClassLoader(new URL[] {classes.toUri().toURL()}, Verifier.class.getClassLoader())) {
      return run(loader);
    }
  }

  List<Verifier.Seen> run(ClassLoader loader) throws ReflectiveOperationException {
    Verifier.SEEN.clear();
    Verifier.MARKS.clear();
    loader.loadClass("Main").getMethod("main").invoke(null);
    return List.copyOf(Verifier.SEEN);
  }

  /** The line and column of each call of the last run. */
  List<String> truePlaces() {
    return Verifier.MARKS.stream().map(places::get).toList();
  }

  /** The same as a witness has them, with column 0 for none. */
  List<String> witnessPlaces() throws InputException {
    Witnesses witnesses =
        Witnesses.of(Task.java().input(file).property(Property.VALID_ASSERT).build());
    Verifier.SEEN.forEach(seen -> witnesses.returned(Value.of(0), seen.site()));
    witnesses.violation(Violation.unstated());
    return witnesses.onDiagnostic(diagnostic -> {}).build().waypoints().stream()
        .map(call -> call.location().line() + ":" + call.location().column().orElse(0))
        .toList();
  }
}
