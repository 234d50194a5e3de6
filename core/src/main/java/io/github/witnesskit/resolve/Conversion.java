package io.github.witnesskit.resolve;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Proof;
import io.github.witnesskit.Witness;
import io.github.witnesskit.io.Diagnostics;

/** Converts a witness that was read, of either kind. */
public final class Conversion {
  private Conversion() {}

  /**
   * A witness with exact places, and the same meaning.
   *
   * @throws InputException if a part has no place in the sources, or no exact equal
   */
  public static Witness of(Resolver resolver, Witness witness, Diagnostics diagnostics)
      throws InputException {
    Proof proof = witness.proof().orElse(null);
    if (proof != null) {
      return new Witness(witness.metadata(), new ProofConverter(resolver).convert(proof));
    }
    Converter converter = new Converter(resolver, witness, diagnostics);
    return new Witness(witness.metadata(), converter.waypoints());
  }
}
