package io.github.witnesskit.write;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Claim;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Proof;
import io.github.witnesskit.Witness;
import java.util.List;
import java.util.Map;

/** What an entry point has collected, and of which {@link WitnessMaker} makes a witness. */
public sealed interface Draft {
  /** What reading the input has reported. */
  List<Diagnostic> inherited();

  /**
   * A violation that a verifier found.
   *
   * @param skipped prefixes of the Java classes that cannot hold the target
   */
  record OfViolation(Counterexample run, List<String> skipped) implements Draft {
    @Override
    public List<Diagnostic> inherited() {
      return run.diagnostics();
    }
  }

  /**
   * What a verifier proved.
   *
   * @param claims each with its site, which replaces its location
   */
  record OfProof(
      List<Map.Entry<Claim, CallSite>> claims,
      List<Proof.Ghost> ghosts,
      List<Proof.PredicateDefinition> predicates)
      implements Draft {
    @Override
    public List<Diagnostic> inherited() {
      return List.of();
    }
  }

  /** A witness of either kind that is to be converted. */
  record OfWitness(Witness witness, List<Diagnostic> inherited) implements Draft {}
}
