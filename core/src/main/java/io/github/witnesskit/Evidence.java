package io.github.witnesskit;

import java.util.List;
import java.util.Optional;

/**
 * What a verifier reports for its verdict, not yet located in the sources.
 *
 * <pre>{@code
 * Evidence evidence = EventFile.readEither(System.in, "<stdin>");
 * if (evidence instanceof Counterexample counterexample) {
 *   Witnesses.of(task).from(counterexample).writeTo(Path.of("output"));
 * } else if (evidence instanceof ReportedProof proof) {
 *   Invariants.of(task).from(proof).writeTo(Path.of("output"));
 * }
 * }</pre>
 */
public sealed interface Evidence permits Counterexample, ReportedProof {
  /** The verifier, if the input names it. */
  Optional<Producer> producer();

  /** What the reader skipped or lost. It becomes part of the {@link Report}. */
  List<Diagnostic> diagnostics();
}
