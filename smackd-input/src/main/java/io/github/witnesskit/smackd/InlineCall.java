package io.github.witnesskit.smackd;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.boogie.Argument;
import io.github.witnesskit.boogie.InlineCode;
import io.github.witnesskit.boogie.InlineCodeException;
import io.github.witnesskit.boogie.Placement;
import io.github.witnesskit.smackd.WrittenCalls.WrittenCall;
import java.util.Optional;

/**
 * A call of {@code __SMACK_code} or one of its siblings in C source. It has either its {@link
 * #boogie} or a {@link #problem}. Immutable.
 */
public final class InlineCall {
  private final Place place;
  private final Placement placement;
  private final Optional<String> boogie;
  private final Optional<Diagnostic> problem;

  InlineCall(Place place, Placement placement, WrittenCall call) {
    this.place = place;
    this.placement = placement;
    String expanded = null;
    Diagnostic found = null;
    if (call.doubt().isPresent() || call.firstString().isEmpty()) {
      String reason =
          call.doubt()
              .orElse("its format is no string literal, but built by a macro or an expression");
      String message = placement.functionName() + " is not checked: " + reason;
      found = new Diagnostic(Severity.WARNING, Code.NOT_CHECKED, place, message);
    } else if (!call.isClosed()) {
      found = error(place, placement, "the call has no closing )");
    } else if (call.arguments().contains("")) {
      found = error(place, placement, "an argument is missing");
    } else {
      Argument[] arguments =
          call.arguments().stream().skip(1).map(Argument::text).toArray(Argument[]::new);
      try {
        expanded = InlineCode.of(call.firstString().get()).expand(arguments);
      } catch (InlineCodeException e) {
        found = error(place, placement, e.reason());
      }
    }
    boogie = Optional.ofNullable(expanded);
    problem = Optional.ofNullable(found);
  }

  /** Where the function's name starts. */
  public Place place() {
    return place;
  }

  /** Which of the four functions it calls. */
  public Placement placement() {
    return placement;
  }

  /** The format, with the C text of the arguments in place of its placeholders. */
  public Optional<String> boogie() {
    return boogie;
  }

  /** An error if the call is wrong, and a warning if only the preprocessor can tell. */
  public Optional<Diagnostic> problem() {
    return problem;
  }

  private static Diagnostic error(Place place, Placement placement, String reason) {
    return new Diagnostic(
        Severity.ERROR, Code.BAD_INLINE_CODE, place, placement.functionName() + ": " + reason);
  }
}
