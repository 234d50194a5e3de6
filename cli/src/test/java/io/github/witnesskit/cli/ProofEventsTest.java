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
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProofEventsTest {
  static final Path STORED = Path.of("src/test/resources/stored/0.3.0/events-3.jsonl");

  static final String SOURCE =
      """
      extern void abort(void);
      void reach_error(void) { abort(); }
      int next(int v) { return v + 1; }
      int main(void) {
        int i = 0;
        while (i < 9)
          i = next(i);
        return 0;
      }
      """;

  private static final String HEADER =
      "{'kind': 'header', 'version': 3, 'witness_type': 'correctness'}";
  private static final String AT_LOOP = "'location': {'file_name': 'p.c', 'line': 6}}";
  private static final String GOOD =
      "{'kind': 'loop_invariant', 'constraint': 'i <= 9', " + AT_LOOP;

  @TempDir Path directory;

  @Test
  void theStoredFileGivesWhatTheSameCallsDo() throws IOException {
    Run run = events(STORED);
    assertWithMessage(run.err()).that(run.status()).isEqualTo(0);
    Task task = FuzzChecks.cTask(directory, "p.c", SOURCE.getBytes(UTF_8));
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
    Witness read = Invariants.of(task).from(EventFile.readProof(STORED)).build();
    assertThat(read.proof()).isEqualTo(called.proof());
    assertThat(read.metadata().producer().name()).isEqualTo("Prover");
    assertThat(written().proof().orElseThrow().claims()).hasSize(6);
    assertThat(text(EventFile.readProof(STORED))).isEqualTo(Files.readString(STORED));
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
    assertThrows(InputException.class, () -> EventFile.read(STORED));
    EventFile.write(EventFile.read(violation), violation);
    assertThat(Files.readString(violation)).contains("\"version\": 2");
  }

  @Test
  void aProofIsNotReplayed() {
    assertThat(events(STORED, "--replay").status()).isEqualTo(2);
  }

  @Test
  void showListsTheClaimsWithAndWithoutSources() {
    Run beside = Run.of("show", STORED, "--input", Scratch.write(directory, "p.c", SOURCE));
    assertThat(beside.out()).contains("while (i < 9)");
    for (Run run : List.of(beside, Run.of("show", STORED))) {
      assertWithMessage(run.err()).that(run.status()).isEqualTo(0);
      assertThat(run.out()).contains("correctness witness");
      assertThat(run.out()).contains("loop invariant (inductive): small(i)");
      assertThat(run.out()).contains("int steps = 0");
    }
  }

  @Test
  void arbitraryProofsAreReadBack() throws IOException {
    Task task = FuzzChecks.cTask(directory, "p.c", SOURCE.getBytes(UTF_8));
    Arbitrary arbitrary = new Arbitrary(28);
    for (int i = 0; i < 300; i++) {
      ReportedProof proof = arbitraryProof(task, arbitrary);
      ReportedProof read = readBack(proof);
      assertThat(read.diagnostics()).isEmpty();
      assertThat(contents(read)).isEqualTo(contents(proof));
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

  static ReportedProof arbitraryProof(Task task, Arbitrary any) {
    Invariants proof = Invariants.of(task);
    for (int parts = any.below(10); parts > 0; parts--) {
      CallSite site = arbitrarySite(any);
      String[] labels = Stream.generate(any::text).limit(any.below(3)).toArray(String[]::new);
      String name = any.oneOf(List.of("g", "_x1", "größe", "$"));
      String type = any.oneOf(List.of("int", "unsigned long *", "char[4]"));
      switch (any.below(9)) {
        case 0 -> proof.loop(any.text(), site, labels);
        case 1 -> proof.location(any.text(), site, labels);
        case 2 -> proof.loopTransition(any.text(), site, labels);
        case 3 -> proof.locationTransition(any.text(), site, labels);
        case 4 -> proof.contract(any.text(), "1" + any.text(), site, labels);
        case 5 -> proof.contract("1" + any.text(), "", site, labels);
        case 6 -> proof.ghost(type, name, any.text());
        case 7 -> proof.update(name, any.text(), site);
        default -> proof.predicate(name, any.text(), new Proof.Parameter(name, type));
      }
    }
    return proof.reported();
  }

  private static CallSite arbitrarySite(Arbitrary any) {
    return switch (any.below(3)) {
      case 0 -> CallSite.inFile("f" + any.text(), any.below(99), any.below(3));
      case 1 -> CallSite.inDebugInfo("f" + any.text(), any.below(99), any.below(3));
      default -> CallSite.inClass("a.Main$1", null, any.below(99)).inMethod(any.text());
    };
  }

  static String text(ReportedProof proof) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    EventFile.write(proof, out);
    return out.toString(UTF_8);
  }

  static ReportedProof readBack(ReportedProof proof) throws IOException {
    return (ReportedProof)
        EventFile.readEither(new ByteArrayInputStream(text(proof).getBytes(UTF_8)), "written");
  }

  /** The parts without their origins. */
  static List<Object> contents(ReportedProof proof) {
    List<Object> contents = new ArrayList<>();
    for (ReportedProof.Part part : proof.parts()) {
      if (part instanceof ReportedProof.ClaimAt at) {
        contents.add(List.of(at.claim(), at.site()));
      } else if (part instanceof ReportedProof.GhostVariable declared) {
        contents.add(declared.ghost());
      } else {
        contents.add(((ReportedProof.NamedPredicate) part).predicate());
      }
    }
    return contents;
  }

  private static CallSite line(int number) {
    return CallSite.inFile("p.c", number);
  }

  private Path file(String... lines) {
    return Scratch.write(directory, "events.jsonl", String.join("\n", lines).replace('\'', '"'));
  }

  private Run events(Path file, Object... more) {
    Path source = Scratch.write(directory, "p.c", SOURCE);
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
