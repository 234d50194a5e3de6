package io.github.witnesskit.convert;

import io.github.witnesskit.Code;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.text.Printable;

/** The reasons for which a witness is not converted. */
final class Refusals {
  private Refusals() {}

  /** The witness may be right, but no exact waypoint is known to mean the same. */
  static InputException inexpressible(Location at, String reason) {
    return new InputException(
        Code.INEXPRESSIBLE,
        at.place(),
        reason + "; a replay can find the exact run (Replay.upgrade())");
  }

  static InputException wrongPlace(Location at) {
    return new InputException(
        Code.UNLOCATED,
        at.place(),
        "nothing of this type can stand here, as lint explains; is this the source that was verified?");
  }

  static InputException wrongType(Waypoint.FunctionReturn result, Construct.Call call) {
    return new InputException(
        Code.WRONG_TYPE,
        result.location().place(),
        "the call returns "
            + call.nondetType().orElseThrow()
            + ", which cannot be "
            + Printable.excerpt(((Constraint.OneValue) result.constraint()).value().literal()));
  }
}
