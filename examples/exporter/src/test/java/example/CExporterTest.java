package example;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Lint;
import io.github.witnesskit.Property;
import io.github.witnesskit.Report;
import io.github.witnesskit.Task;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Witness;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CExporterTest {
  @TempDir Path output;

  @Test
  void writesABranchingViolation() throws IOException {
    assertThat(waypoints(export(Property.UNREACH_CALL, CExporter::violation)))
        .containsExactly(
            "FunctionReturn shop.c:16:37",
            "Branching shop.c:17:3",
            "Assumption shop.c:22:3",
            "Branching shop.c:22:3",
            "Target shop.c:22:40")
        .inOrder();
  }

  @Test
  void writesARace() throws IOException {
    Witness witness = export(Property.NO_DATA_RACE, CExporter::race);
    assertThat(waypoints(witness).subList(1, 4))
        .containsExactly("FunctionEnter shop.c:24:42", "Target shop.c:7:3", "Target shop.c:25:10")
        .inOrder();
    assertThat(witness.waypoints().stream().map(Waypoint::thread))
        .containsExactly(0, 0, 1, 0)
        .inOrder();
  }

  @Test
  void writesACycle() throws IOException {
    Witness witness = export(Property.TERMINATION, CExporter::cycle);
    assertThat(waypoints(witness).subList(1, 3))
        .containsExactly("Branching shop.c:19:3", "Assumption shop.c:20:5");
    assertThat(witness.waypoints().stream().map(Waypoint::action))
        .containsExactly(Waypoint.Action.FOLLOW, Waypoint.Action.CYCLE, Waypoint.Action.CYCLE)
        .inOrder();
  }

  @Test
  void writesInvariants() throws IOException {
    Witness witness = export(Property.NO_OVERFLOW, CExporter::proof);
    assertThat(witness.proof().orElseThrow().claims().stream().map(c -> c.location().toString()))
        .containsExactly("shop.c:19:3", "shop.c:22:3", "shop.c:11:1");
  }

  @Test
  void theManualShowsTheSameCode() throws IOException {
    String manual = Files.readString(Path.of("../../docs/reference/writing.md"));
    List<String> steps =
        Files.readAllLines(Path.of("src/main/java/example/CExporter.java")).stream()
            .map(String::strip)
            .filter(line -> line.startsWith(".") && !line.startsWith(".writeTo"))
            .toList();
    assertThat(manual.lines().map(String::strip)).containsAtLeastElementsIn(steps).inOrder();
    assertThat(manual).contains(Files.readString(Path.of("shop.c")));
  }

  /** Notes only say which validators cannot use a witness. */
  private static List<Diagnostic> faults(List<Diagnostic> all) {
    return all.stream().filter(each -> each.severity() != Diagnostic.Severity.NOTE).toList();
  }

  private Witness export(Property property, BiFunction<Task, Path, Report> exporter)
      throws IOException {
    Task task = CExporter.task(property);
    assertThat(faults(exporter.apply(task, output).diagnostics())).isEmpty();
    Path file = output.resolve("witness.yml");
    assertThat(faults(Lint.of(task).check(file))).isEmpty();
    return Witness.read(file);
  }

  private static List<String> waypoints(Witness witness) {
    return witness.waypoints().stream()
        .map(waypoint -> waypoint.getClass().getSimpleName() + " " + waypoint.location())
        .toList();
  }
}
