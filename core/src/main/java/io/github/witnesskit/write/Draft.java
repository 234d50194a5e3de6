package io.github.witnesskit.write;

import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.ReportedProof;
import io.github.witnesskit.Witness;
import java.util.List;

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

  /** What a verifier proved. */
  record OfProof(ReportedProof proof) implements Draft {
    @Override
    public List<Diagnostic> inherited() {
      return proof.diagnostics();
    }
  }

  /** A witness of either kind that is to be converted. */
  record OfWitness(Witness witness, List<Diagnostic> inherited) implements Draft {}
}
