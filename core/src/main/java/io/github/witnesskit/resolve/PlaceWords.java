package io.github.witnesskit.resolve;

import io.github.witnesskit.Claim;
import io.github.witnesskit.Location;
import io.github.witnesskit.Waypoint;

/** Says at which character a waypoint or claim must point, for messages. */
public final class PlaceWords {
  private static final String STATEMENT = "the start of a statement";

  private PlaceWords() {}

  /** Says that a location is not the place that it must be. */
  public static String fault(Location at, String expected) {
    return at + (at.column().isPresent() ? " is not " : " lacks ") + expected;
  }

  public static String of(Waypoint waypoint) {
    if (waypoint instanceof Waypoint.FunctionReturn || waypoint instanceof Waypoint.FunctionEnter) {
      return "the ) of a call";
    }
    if (waypoint instanceof Waypoint.Target) {
      return STATEMENT + " or full expression";
    }
    if (waypoint instanceof Waypoint.Branching) {
      return "a branching keyword or ?";
    }
    return STATEMENT;
  }

  public static String of(Claim claim) {
    if (claim instanceof Claim.Contract) {
      return "the start of a function's definition";
    }
    if (claim instanceof Claim.Invariant invariant && invariant.type().isAtLoop()) {
      return "the keyword of a loop";
    }
    return STATEMENT;
  }
}
