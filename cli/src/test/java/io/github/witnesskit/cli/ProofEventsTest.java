package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Claim;
import io.github.witnesskit.Code;
import io.github.witnesskit.EventFile;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Invariants;
import io.github.witnesskit.Proof;
import io.github.witnesskit.Property;
import io.github.witnesskit.ReportedProof;
import io.github.witnesskit.Task;
import io.github.witnesskit.Witness;
import io.github.witnesskit.testing.Arbitrary;
import io.github.witnesskit.testing.Programs;
import io.github.witnesskit.testing.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProofEventsTest {
  private static final String HEADER =
      "{'kind': 'header', 'version': 3, 'witness_type': 'correctness'}";
  private static final String AT_LOOP = "'location': {'file_name': 'p.c', 'line': 6}}";
  private static final String GOOD =
      "{'kind': 'loop_invariant', 'constraint': 'i <= 9', " + AT_LOOP;

  @TempDir Path directory;

  @Test
  void theStoredFileGivesWhatTheSameCallsDo() throws IOException {
    Run run = events(Proofs.STORED);
    assertWithMessage(run.err()).that(run.status()).isEqualTo(0);
    Task task = FuzzChecks.cTask(directory, "p.c", Proofs.SOURCE.getBytes(UTF_8));
    Witness called =
        Invariants.of(task)
            .ghost("int", "steps", "0")
            .update("steps", "steps + 1", line(7))
            .predicate("small", "n <= 9", new Proof.Parameter("n", "int"))
            .loop("small(i)", line(6), "inductive")
            .location("steps == i", line(7))
            .loopTransition("i > \\at(i, AnyPrev)", line(6))
            .locationTransition("i != \\at(i, AnyPrev)", line(7))
            .contract("v < 9", "\\result == v + 1", line(3))
            .build();
    Witness read = Invariants.of(task).from(EventFile.readProof(Proofs.STORED)).build();
    assertThat(read.proof()).isEqualTo(called.proof());
    assertThat(read.metadata().producer().name()).isEqualTo("Prover");
    assertThat(written().proof().orElseThrow().claims()).hasSize(6);
    assertThat(Proofs.text(EventFile.readProof(Proofs.STORED)))
        .isEqualTo(Files.readString(Proofs.STORED));
  }

  @Test
  void aHeaderAloneIsAnEmptyProof() throws IOException {
    assertThat(events(file(HEADER)).status()).isEqualTo(0);
    assertThat(written().proof().orElseThrow().claims()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'kind': 'loop_invariant', 'constraint': 'tmp == 0', " + AT_LOOP,
        "{'kind': 'loop_invariant', 'constraint': 'i++', " + AT_LOOP,
        "{'kind': 'loop_invariant', 'constraint': '1', 'location': {'file_name': 'p.c', 'line': 1}}",
        "{'kind': 'loop_invariant', 'constraint': '1', 'location': {'file_name': 'p.c'}}",
        "{'kind': 'loop_invariant', 'constraint': '1', 'action': 'avoid', " + AT_LOOP,
        "{'kind': 'loop_invariant', 'constraint': 1e99999999999, " + AT_LOOP,
        "{'kind': 'loop_invarian', 'constraint': '1', " + AT_LOOP,
        "{'kind': 'loop_invariant', 'constr",
        "{'kind': 'function_contract', " + AT_LOOP,
        "{'kind': 'target', " + AT_LOOP,
        "{'kind': 'ghost_variable', 'name': 'a b', 'type': 'int', 'initial': 0}",
        "{'kind': 'ghost_variable', 'name': 'g', 'type': 'int', 'initial': 'tmp'}",
        "{'kind': 'predicate_definition', 'name': 'p', 'definition': 'i++'}"
      })
  void aBadLineCostsOnlyItself(String bad) throws IOException {
    Run run = events(file(HEADER, bad, GOOD));
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("events.jsonl:2: error");
    assertThat(expressions()).containsExactly("i <= 9");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'kind': 'ghost_update', 'variable': 'g', " + AT_LOOP,
        "{'kind': 'ghost_updat', 'variable': 'g', 'value': '1', " + AT_LOOP,
        "{'kind': 'loop_invariant', {'kind': 'ghost_update', 'variable': 'g'",
        "{'kind': 'gho"
      })
  void aLostUpdateTakesTheClaimsAboutGhostsWithIt(String bad) throws IOException {
    Path file =
        file(
            HEADER,
            "{'kind': 'ghost_variable', 'name': 'g', 'type': 'int', 'initial': 0}",
            "{'kind': 'loop_invariant', 'constraint': 'g == i', " + AT_LOOP,
            bad,
            GOOD);
    assertThat(EventFile.readProof(file).diagnostics().get(0).kind()).isEqualTo(Code.LOST_CLAIM);
    assertThat(events(file).status()).isEqualTo(1);
    assertThat(expressions()).containsExactly("i <= 9");
    assertThat(written().proof().orElseThrow().ghosts()).isEmpty();
  }

  @Test
  void otherOutputIsSkippedWithAWarning() throws IOException {
    Run run = events(file("starting", HEADER, "{'kind': 'statistics', 'ms': 3}", GOOD));
    assertThat(run.status()).isEqualTo(0);
    assertThat(run.err()).contains("events.jsonl:3: warning");
  }

  @Test
  void theHeaderDecidesWhatTheFileHolds() throws IOException {
    assertThat(events(file("{'kind': 'header', 'version': 3}", GOOD)).err())
        .contains("witness_type correctness");
    assertThat(events(file(GOOD, HEADER)).err()).contains("must precede");
    assertThat(events(file(HEADER.replace("correctness", "proof"))).err())
        .contains("witness_type is");
    assertThat(events(file(HEADER, "{'kind': 'header', 'version': 2}")).err())
        .contains("begins the other");
    Path violation =
        file("{'kind': 'header', 'version': 3}", "{'kind': 'function_enter', " + AT_LOOP);
    assertThrows(InputException.class, () -> EventFile.readProof(violation));
    assertThrows(InputException.class, () -> EventFile.read(Proofs.STORED));
    EventFile.write(EventFile.read(violation), violation);
    assertThat(Files.readString(violation)).contains("\"version\": 2");
  }

  @Test
  void aProofIsNotReplayed() {
    assertThat(events(Proofs.STORED, "--replay").status()).isEqualTo(2);
  }

  @Test
  void showListsTheClaimsWithAndWithoutSources() {
    Run beside =
        Run.of("show", Proofs.STORED, "--input", Scratch.write(directory, "p.c", Proofs.SOURCE));
    assertThat(beside.out()).contains("while (i < 9)");
    for (Run run : List.of(beside, Run.of("show", Proofs.STORED))) {
      assertWithMessage(run.err()).that(run.status()).isEqualTo(0);
      assertThat(run.out()).contains("correctness witness");
      assertThat(run.out()).contains("loop invariant (inductive): small(i)");
      assertThat(run.out()).contains("int steps = 0");
    }
  }

  @Test
  void arbitraryProofsAreReadBack() throws IOException {
    Task task = FuzzChecks.cTask(directory, "p.c", Proofs.SOURCE.getBytes(UTF_8));
    Arbitrary arbitrary = new Arbitrary(28);
    for (int i = 0; i < 300; i++) {
      ReportedProof proof = Proofs.arbitrary(task, arbitrary);
      ReportedProof read = Proofs.readBack(proof);
      assertThat(read.diagnostics()).isEmpty();
      assertThat(Proofs.contents(read)).isEqualTo(Proofs.contents(proof));
    }
  }

  @Test
  void theManualsScriptMakesAWitnessOfRanges() throws Exception {
    Path manual = Path.of("../docs/reference/events.md");
    String script = DocsTest.blocks(manual, "python").get(0);
    assertThat(script.lines().count()).isLessThan(20);
    Path events = directory.resolve("events.jsonl");
    Process python =
        new ProcessBuilder(
                Programs.require("python3").toString(),
                Scratch.write(directory, "ranges.py", script).toString())
            .redirectInput(
                Scratch.write(directory, "ranges.txt", DocsTest.blocks(manual, "text").get(0))
                    .toFile())
            .redirectOutput(events.toFile())
            .start();
    assertThat(python.waitFor()).isEqualTo(0);
    assertThat(events(events).status()).isEqualTo(0);
    assertThat(expressions()).containsExactly("0 <= i && i <= 9");
  }

  private static CallSite line(int number) {
    return CallSite.inFile("p.c", number);
  }

  private Path file(String... lines) {
    return Scratch.write(directory, "events.jsonl", String.join("\n", lines).replace('\'', '"'));
  }

  private Run events(Path file, Object... more) {
    Path source = Scratch.write(directory, "p.c", Proofs.SOURCE);
    Path property = Scratch.write(directory, "p.prp", Property.UNREACH_CALL.specification());
    Object[] task = {"--input", source, "--property", property, "--data-model", "LP64"};
    return Run.of("events", "--events", file, task, "--out-dir", directory, more);
  }

  private Witness written() throws InputException {
    return Witness.read(directory.resolve("witness.yml"));
  }

  private List<String> expressions() throws InputException {
    return written().proof().orElseThrow().claims().stream()
        .map(claim -> ((Claim.Invariant) claim).expression())
        .toList();
  }
}
