package io.github.witnesskit;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.CTask.at;
import static io.github.witnesskit.CTask.on;

import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.Task.Language;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InvariantsTest {
  private static final String PROGRAM =
      """
      static int
      twice(int v) { return 2 * v; }
      int main(void) {
        int n = N;
        for (int i = 0; i < n; i++)
          g = twice(i);
        do { n--; }
        while (n > 0);
      }
      """;

  @TempDir Path directory;
  private CTask c;

  @BeforeEach
  void writeTheProgram() {
    c = new CTask(directory, PROGRAM);
  }

  @Test
  void findsThePlaceOfEachKind() throws InputException {
    Invariants invariants =
        c.invariants()
            .contract("v < 100", "\\result == 2 * \\at(v, Pre)", on(3))
            .loop("0 <= i", on(6), "inductive")
            .location("i < n", at(7, 12))
            .loopTransition("n < \\at(n, AnyPrev)", on(9))
            .locationTransition("i > \\at(i, LastPrev)", on(7));

    assertThat(places(Written.by(invariants)))
        .containsExactly("2:1", "6:3", "7:5", "8:3", "7:5")
        .inOrder();
    assertThat(c.diagnostics).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"n = 0", "twice(n) > 0", "i > 0", "\\result > 0", "n < \\at(n, AnyPrev)", "n >"})
  void aBadInvariantIsLeftOutAndTheRestStays(String expression) throws InputException {
    Witness witness = Written.by(c.invariants().loop(expression, on(8)).loop("1", on(6)));

    assertThat(places(witness)).containsExactly("6:3");
    assertThat(c.diagnostics.stream().map(Diagnostic::severity)).containsExactly(Severity.ERROR);
  }

  @Test
  void aLineWithoutALoopIsAnError() throws InputException {
    assertThat(places(Written.by(c.invariants().loop("1", on(7))))).isEmpty();
    assertThat(c.codes()).containsExactly(Code.UNLOCATED);
  }

  @Test
  void claimsMayUseGhostsAndPredicatesAndTheUpdatesOfAStatementAreOne() throws InputException {
    Proof proof =
        Written.by(
                c.invariants()
                    .ghost("int", "rounds", "0")
                    .ghost("int", "last", "-1")
                    .predicate("small", "a < 9", new Proof.Parameter("a", "int"))
                    .update("rounds", "rounds + 1", on(7))
                    .update("last", "i", at(7, 9))
                    .loop("rounds == i && small(last)", on(6)))
            .proof()
            .orElseThrow();

    assertThat(c.diagnostics).isEmpty();
    assertThat(proof.claims()).hasSize(2);
    assertThat(((Claim.GhostUpdate) proof.claims().get(1)).updates()).hasSize(2);
  }

  @Test
  void ghostsAndPredicatesHaveNamesOfTheirOwnAndSeeNoLocals() throws InputException {
    Proof proof =
        Written.by(
                c.invariants()
                    .ghost("int", "n", "0")
                    .ghost("int", "k", "n")
                    .predicate("twice", "1")
                    .predicate("big", "a > nowhere", new Proof.Parameter("a", "int")))
            .proof()
            .orElseThrow();

    assertThat(proof).isEqualTo(new Proof(List.of(), List.of(), List.of()));
    assertThat(c.diagnostics).hasSize(4);
  }

  @Test
  void aPredicateWithTwoParametersOfOneNameIsLeftOut() throws InputException {
    Proof.Parameter a = new Proof.Parameter("a", "int");

    Proof proof =
        Written.by(c.invariants().predicate("same", "a == a", a, a)).proof().orElseThrow();

    assertThat(proof.predicates()).isEmpty();
    assertThat(c.codes()).containsExactly(Code.NAME_TAKEN);
  }

  @Test
  void aLostUpdateTakesTheClaimsAboutGhostsWithIt() throws InputException {
    Witness witness =
        Written.by(
            c.invariants()
                .ghost("int", "rounds", "0")
                .update("rounds", "rounds++", on(7))
                .loop("rounds == i", on(6))
                .loop("n > -1", on(8)));

    assertThat(places(witness)).containsExactly("8:3");
    assertThat(witness.proof().orElseThrow().ghosts()).isEmpty();
  }

  @Test
  void javaHasInvariantsAndContractsAndNoGhosts() throws InputException {
    JavaTask java = new JavaTask(directory).main("for (int i = 0; i < 3; i++)\n  args = null;");
    CallSite loop = CallSite.inFile("Main.java", 2);
    List<Diagnostic> found = new ArrayList<>();
    Invariants invariants =
        Invariants.of(java.task().property(Property.VALID_ASSERT).build())
            .onDiagnostic(found::add)
            .loop("i <= 3", loop)
            .contract("args != null", "", CallSite.inFile("Main.java", 1));

    assertThat(places(Written.by(invariants))).hasSize(2);
    assertThat(found).isEmpty();
    Written.by(invariants.ghost("int", "k", "0"));
    assertThat(found.stream().map(Diagnostic::kind)).containsExactly(Code.INEXPRESSIBLE);
  }

  @Test
  void convertingFillsInColumnsAndHashes() throws InputException {
    Claim claim =
        new Claim.Invariant(
            Claim.Invariant.Type.LOOP, Location.of("/elsewhere/a.c", 6), "1", List.of());
    Witness read =
        new Witness(
            Metadata.builder(Language.C).build(), new Proof(List.of(claim), List.of(), List.of()));
    Witness converted = Written.by(c.witnesses().from(read));

    assertThat(converted.proof().orElseThrow().claims())
        .containsExactly(claim.at(Location.of("a.c", 6, 3)));
    assertThat(converted.metadata().files().get(0).hash()).isPresent();
  }

  private static List<String> places(Witness witness) {
    return witness.proof().orElseThrow().claims().stream()
        .map(claim -> CTask.describe(claim.location()))
        .toList();
  }
}
