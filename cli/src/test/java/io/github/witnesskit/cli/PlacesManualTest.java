package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Property;
import io.github.witnesskit.Report;
import io.github.witnesskit.Task;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Witness;
import io.github.witnesskit.Witnesses;
import io.github.witnesskit.testing.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs each sample of places.md. A sample is a paragraph of a text block, in Java if its section's
 * heading says so, and else in C:
 *
 * <pre>
 * x = nondetInt() - nondetInt();    // int 1, int 2
 *               ^             ^
 * </pre>
 */
class PlacesManualTest {
  private static final Path PAGE = Path.of("../docs/reference/places.md");
  private static final Pattern BLOCK = Pattern.compile("(?s)```text\n(.*?)```");

  /** Each head is one line, so that a sample begins on line 2. */
  private static final String C_HEAD =
      "void reach_error(void); int a, b, c, x, y; int main(void) {";

  private static final String JAVA_HEAD =
      "import static org.sosy_lab.sv_benchmarks.Verifier.*; class Main {"
          + " static int f(int v) { return v; }"
          + " static void run(int a, int b, boolean c, int x, int y) {";

  private static final Map<String, Property> C_PROPERTIES =
      Map.of(
          "unreach-call", Property.UNREACH_CALL,
          "no-overflow", Property.NO_OVERFLOW,
          "valid-memcleanup", Property.VALID_MEMCLEANUP);

  @TempDir Path directory;

  @Test
  void eachSampleGetsTheColumnsThatItShows() throws IOException {
    int samples = 0;
    for (String section : Files.readString(PAGE).split("\n## ", -1)) {
      boolean isJava = section.lines().findFirst().orElseThrow().contains("Java");
      for (MatchResult block : BLOCK.matcher(section).results().toList()) {
        for (String text : block.group(1).split("\n\n", -1)) {
          new Sample(text, isJava).check(directory.resolve("sample" + ++samples));
        }
      }
    }
    assertThat(samples).isGreaterThan(25);
  }

  private static final class Sample {
    private final String text;
    private final boolean isJava;
    private final List<String> program = new ArrayList<>();

    /** Each is a location such as {@code 2:15}, or {@code no column}, or {@code no target}. */
    private final List<String> expected = new ArrayList<>();

    private List<String> reports = List.of();
    private int reportedLine;
    private int reportedColumn;

    Sample(String text, boolean isJava) {
      this.text = text;
      this.isJava = isJava;
      program.add(isJava ? JAVA_HEAD : C_HEAD);
      text.lines().forEach(this::read);
      program.add(isJava ? "}}" : "}");
    }

    private void read(String line) {
      if (line.startsWith("no ")) {
        expected.add(line);
      } else if (line.matches("[ *^]+")) {
        reportedColumn = Math.max(reportedColumn, line.indexOf('*') + 1);
        for (int at = line.indexOf('^'); at >= 0; at = line.indexOf('^', at + 1)) {
          expected.add(program.size() + ":" + (at + 1));
        }
      } else {
        program.add(line);
        if (line.contains("// ")) {
          reports = List.of(line.substring(line.indexOf("// ") + 3).split(", ", -1));
          reportedLine = program.size();
        }
      }
    }

    void check(Path directory) throws IOException {
      Witnesses witnesses = Witnesses.of(task(directory)).onDiagnostic(each -> {});
      witnesses.violation(Violation.unstated());
      reports.forEach(report -> add(report, witnesses));

      Report report = witnesses.writeTo(directory);

      List<String> found = new ArrayList<>();
      for (Diagnostic each : report.diagnostics()) {
        if (each.severity() == Diagnostic.Severity.ERROR) {
          found.add(each.kind() == Code.NO_TARGET ? "no target" : each.toString());
        }
      }
      if (found.isEmpty()) {
        Witness.read(directory.resolve("witness.yml")).waypoints().stream()
            .map(Sample::location)
            .distinct()
            .forEach(found::add);
      }
      assertWithMessage(text).that(found).containsExactlyElementsIn(expected);
    }

    private static String location(Waypoint waypoint) {
      if (waypoint.location().column().isEmpty()) {
        return "no column";
      }
      return waypoint.location().line() + ":" + waypoint.location().column().getAsInt();
    }

    private Task task(Path directory) throws IOException {
      Path source = Scratch.write(directory, file(), String.join("\n", program));
      if (isJava) {
        return Task.java().input(source).build();
      }
      String violated = reports.get(0).replace("violation of ", "");
      return Task.c()
          .input(source)
          .property(C_PROPERTIES.getOrDefault(violated, Property.UNREACH_CALL))
          .dataModel(Task.DataModel.LP64)
          .build();
    }

    private void add(String report, Witnesses witnesses) {
      List<String> words = List.of(report.split(" ", -1));
      String first = words.get(0);
      switch (first) {
        case "condition" -> witnesses.branched(Boolean.parseBoolean(words.get(1)), site(words));
        case "assume" -> witnesses.assumed(report.substring("assume ".length()), site(words));
        case "violation" -> witnesses.violation(Violation.at(site(words)));
        case "int", "char", "double" -> {
          Value.Type type = Value.Type.named(first).orElseThrow();
          witnesses.returned(Value.parse(type, words.get(1)).orElseThrow(), site(words));
        }
        default -> witnesses.violation(Violation.of("java.lang." + first, List.of(site(words))));
      }
    }

    private CallSite site(List<String> words) {
      if (!isJava) {
        return CallSite.inFile(file(), reportedLine, reportedColumn);
      }
      int index = words.contains("index") ? Integer.parseInt(words.get(words.size() - 1)) : -1;
      return CallSite.inClass("Main", file(), reportedLine, index).inMethod("run");
    }

    private String file() {
      return isJava ? "Main.java" : "p.c";
    }
  }
}
