package io.github.witnesskit;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.FakeFormat.failingAfter;
import static io.github.witnesskit.FakeFormat.writing;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.io.Parallel;
import io.github.witnesskit.testing.Scratch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.logging.Logger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WritingTest {
  private JavaTask task;
  private Path out;

  @BeforeEach
  void createTask(@TempDir Path directory) {
    task = new JavaTask(directory).main("int x = Verifier.nondetInt(/*>*/);");
    out = directory.resolve("out");
  }

  @Test
  void aYamlWitnessThatJlisaWitDoesNotReadGetsANote() {
    task.witnesses().writeTo(out, List.of(writing("yaml", "x".repeat(3_145_728))));
    assertThat(task.codes()).doesNotContain("validator-limit");
    task.witnesses().writeTo(out, List.of(writing("yaml", "x".repeat(3_145_729))));
    assertThat(task.codes()).contains("validator-limit");
  }

  @Test
  void aFullDiskLeavesNoPartAndNoOlderFile() throws IOException {
    Scratch.write(out, "full", "from an earlier run");
    FakeFormat full = failingAfter("full", "x".repeat(1 << 20));

    Report report = task.witnesses().writeTo(out, List.of(full, writing("fine", "text")));

    assertThat(report.files()).containsExactly("fine", out.resolve("fine"));
    assertThat(report.hasErrors()).isTrue();
    assertThat(report.diagnostics().toString()).contains("No space left on device");
    assertThat(Scratch.list(out)).containsExactly("fine");
  }

  @Test
  void anUnwritableDirectoryIsAnError() {
    Path file = Scratch.write(out, "file", "");
    Report report = task.witnesses().writeTo(file.resolve("below"), List.of(writing("a", "")));
    assertThat(report.files()).isEmpty();
    assertThat(task.codes()).contains("not-written");
  }

  @Test
  void anUnreadablePropertyYieldsNoWitnessAndKeepsOlderFiles() throws IOException {
    Scratch.write(out, "a", "older");
    Report report =
        Witnesses.of(task.task().property(Path.of("gone.prp")).build())
            .onDiagnostic(task.diagnostics::add)
            .writeTo(out, List.of(writing("a", "new")));
    assertThat(report.files()).isEmpty();
    assertThat(task.codes()).containsExactly("unreadable");
    assertThat(Files.readString(out.resolve("a"))).isEqualTo("older");
  }

  @Test
  void anInputIsNeverOverwritten() throws IOException {
    Path source = out.resolveSibling("src/Main.java");
    Report report = task.witnesses().writeTo(source.getParent(), List.of(writing("Main.java", "")));
    assertThat(report.hasErrors()).isTrue();
    assertThat(Files.readString(source)).contains("class Main");
  }

  @Test
  void noFormatIsAnError() {
    assertThat(task.witnesses().writeTo(out).hasErrors()).isTrue();
    assertThat(task.codes()).contains("no-format");
  }

  @Test
  void twoWritersInOneDirectoryLeaveOneWholeFile() throws IOException {
    List<String> texts = List.of("a".repeat(1 << 20), "b".repeat(1 << 20));
    Task shared = task.task().property(Property.VALID_ASSERT).build();
    for (int round = 0; round < 10; round++) {
      List<Report> reports =
          Parallel.map(
              texts,
              2,
              text ->
                  Witnesses.of(shared)
                      .violation(Violation.unstated())
                      .onDiagnostic(d -> {})
                      .writeTo(out, List.of(writing("w", text))));
      assertThat(reports.stream().filter(Report::hasErrors)).isEmpty();
      assertThat(texts.contains(Files.readString(out.resolve("w")))).isTrue();
    }
    assertThat(Scratch.list(out)).containsExactly("w");
  }

  @Test
  void manyThreadsShareOneTaskWhileItIsPrepared() {
    Task shared = task.task().build();
    List<List<String>> places =
        Parallel.map(
            Collections.nCopies(32, shared),
            8,
            same -> {
              Witnesses witnesses = Witnesses.of(same).onDiagnostic(d -> {});
              CompletableFuture<?> preparing = CompletableFuture.runAsync(witnesses::prepare);
              try {
                return JavaTask.places(
                    Written.by(witnesses.returned(Value.of(1), JavaTask.inMain(2, 0))));
              } catch (InputException e) {
                throw new UncheckedIOException(e);
              } finally {
                preparing.join();
              }
            });
    assertThat(Set.copyOf(places)).containsExactly(task.marks());
  }

  @Test
  void diagnosticsGoToTheSystemLoggerByDefault() throws InputException {
    List<String> logged = new ArrayList<>();
    Logger logger = Logger.getLogger("io.github.witnesskit");
    logger.setFilter(entry -> !logged.add(entry.getLevel() + " " + entry.getMessage()));
    try {
      Written.by(Witnesses.of(task.task().property(Property.VALID_ASSERT).build()));
    } finally {
      logger.setFilter(null);
    }
    assertThat(logged)
        .containsExactly(
            "SEVERE error: the place of the violation is unknown, so the witness has no target; Replay.settle() can find it");
  }

  @Test
  void misuseThrowsAtOnce() {
    assertThrows(
        NullPointerException.class, () -> task.witnesses().returned(null, JavaTask.inMain(2, 0)));
    assertThrows(IllegalStateException.class, () -> Task.java().build());
  }
}
