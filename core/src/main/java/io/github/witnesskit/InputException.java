package io.github.witnesskit;

import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Diagnostic.Severity;
import java.io.IOException;

/** An input cannot be read or understood. Every parser throws this type, with the position. */
public final class InputException extends IOException {
  private static final long serialVersionUID = 1;

  private final Diagnostic diagnostic;

  public InputException(Code code, Place place, String message) {
    this(new Diagnostic(Severity.ERROR, code, place, message));
  }

  public InputException(Diagnostic diagnostic) {
    super(diagnostic.toString());
    this.diagnostic = diagnostic;
  }

  /** What is wrong, and where. */
  public Diagnostic diagnostic() {
    return diagnostic;
  }
}
