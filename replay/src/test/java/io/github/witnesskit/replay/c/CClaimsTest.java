package io.github.witnesskit.replay.c;

import static com.google.common.truth.Truth.assertThat;

import io.github.witnesskit.Claim;
import io.github.witnesskit.Claim.Invariant;
import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Proof;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Witness;
import io.github.witnesskit.replay.Verdict;
import io.github.witnesskit.replay.Verdict.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A correctness witness is rejected by a run that breaks a claim, and by nothing else. */
class CClaimsTest {
  private static final String PROGRAM =
      """
      int g;
      @aint twice(int v) { g++; if (v > 5) { int g = 0; return 2 * v + g; } v *= 2; return v; }
      @bvoid reset(void) { if (g) { g = 0; return; } }
      int main(void) { int sum = 0;
        for (int round = 0; round < 2; round++)
          @cfor (int i = 0; i < 3; i++) @dsum += i;
        @etwice(3); twice(7); reset(); }""";

  @TempDir Path directory;

  @Test
  void invariants() throws IOException {
    CSubject s = new CSubject(directory, PROGRAM);
    holds(s, invariant(Invariant.Type.LOOP, s.at('c'), "i <= 3"));
    breaks(s, invariant(Invariant.Type.LOOP, s.at('c'), "i < 3"));
    holds(s, invariant(Invariant.Type.LOCATION, s.at('d'), "i < 3"));
    holds(s, invariant(Invariant.Type.LOOP_TRANSITION, s.at('c'), "i > \\at(i, AnyPrev)"));
    breaks(s, invariant(Invariant.Type.LOOP_TRANSITION, s.at('c'), "sum > \\at(sum, LastPrev)"));
  }

  @Test
  void contracts() throws IOException {
    CSubject s = new CSubject(directory, PROGRAM);
    holds(s, contract(s.at('a'), "v > 0", "\\result == 2 * \\at(v, Pre) && g == \\at(g, Pre) + 1"));
    holds(s, contract(s.at('a'), "1", "\\result == 2 * v"));
    breaks(s, contract(s.at('a'), "v > 3", "1"));
    breaks(s, contract(s.at('a'), "1", "\\result < 14"));
    holds(s, contract(s.at('b'), "g == 2", "g == 0"));
    breaks(s, contract(s.at('b'), "1", "g == \\at(g, Pre)"));
  }

  @Test
  void ghostsAndPredicates() throws IOException {
    CSubject s = new CSubject(directory, PROGRAM);
    Claim count =
        new Claim.GhostUpdate(
            s.at('d'), List.of(new Claim.GhostUpdate.NewValue("count", "count + 1")));
    holds(
        s, count, invariant(Invariant.Type.LOCATION, s.at('e'), "count == 7 && below(sum, count)"));
    breaks(s, count, invariant(Invariant.Type.LOCATION, s.at('e'), "count == 6"));
    breaks(s, count, invariant(Invariant.Type.LOCATION, s.at('e'), "below(count, sum)"));
  }

  private static Claim invariant(Invariant.Type type, Location at, String expression) {
    return new Invariant(type, at, expression, List.of());
  }

  private static Claim contract(Location at, String requires, String ensures) {
    return new Claim.Contract(at, Optional.of(requires), Optional.of(ensures), List.of());
  }

  private static void holds(CSubject s, Claim... claims) throws IOException {
    Verdict verdict = s.replay().validate(witness(claims));
    assertThat(verdict.toString()).endsWith("broke neither a claim nor the property");
  }

  private static void breaks(CSubject s, Claim... claims) throws IOException {
    s.expect(Outcome.REJECTED, "is false", witness(claims));
  }

  private static Witness witness(Claim... claims) {
    List<Proof.Parameter> parameters =
        List.of(new Proof.Parameter("a", "int"), new Proof.Parameter("b", "long"));
    return new Witness(
        Metadata.builder(Language.C).build(),
        new Proof(
            List.of(claims),
            List.of(new Proof.Ghost("count", "unsigned int", "g + 1")),
            List.of(new Proof.PredicateDefinition("below", parameters, "a < b", List.of()))));
  }
}
