package io.github.witnesskit.io;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.text.FileErrors;
import java.io.IOException;

/** Turns the failures of lower layers into {@link InputException}s. */
public final class Failures {
  private Failures() {}

  /** The failure to read a file, as the one exception that readers throw. */
  public static InputException unreadable(String name, IOException cause) {
    if (cause instanceof InputException known) {
      return known;
    }
    InputException failure =
        new InputException(Code.UNREADABLE, Place.of(name), FileErrors.unreadable(cause));
    failure.initCause(cause);
    return failure;
  }

  /** A failure of the source index, as the one exception that readers throw. */
  public static InputException of(SourceException problem) {
    Code code =
        switch (problem.kind()) {
          case UNREADABLE -> Code.UNREADABLE;
          case UTF_16 -> Code.UTF_16;
          case LIMIT -> Code.LIMIT;
          case UNPARSED_SOURCE -> Code.UNPARSED_SOURCE;
          case BAD_EXPRESSION -> Code.BAD_CONSTRAINT;
        };
    Place place = new Place(problem.file(), problem.line(), problem.column());
    InputException failure = new InputException(code, place, problem.reason());
    failure.initCause(problem);
    return failure;
  }
}
