package io.github.witnesskit;

import java.util.List;
import java.util.Optional;

/** What a verifier reports for its verdict, not yet located in the sources. */
public sealed interface Evidence permits Counterexample, ReportedProof {
  /** The verifier, if the input names it. */
  Optional<Producer> producer();

  /** What the reader skipped or lost. It becomes part of the {@link Report}. */
  List<Diagnostic> diagnostics();
}
