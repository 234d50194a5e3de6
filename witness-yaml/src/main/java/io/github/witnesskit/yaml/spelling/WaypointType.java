package io.github.witnesskit.yaml.spelling;

import io.github.witnesskit.Waypoint;
import java.util.Locale;

/** The values of a waypoint's {@code type}. */
public enum WaypointType {
  FUNCTION_RETURN,
  FUNCTION_ENTER,
  ASSUMPTION,
  BRANCHING,
  TARGET;

  public final String key = name().toLowerCase(Locale.ROOT);

  public static WaypointType of(Waypoint waypoint) {
    if (waypoint instanceof Waypoint.FunctionReturn) {
      return FUNCTION_RETURN;
    }
    if (waypoint instanceof Waypoint.FunctionEnter) {
      return FUNCTION_ENTER;
    }
    if (waypoint instanceof Waypoint.Assumption || waypoint instanceof Waypoint.Visit) {
      return ASSUMPTION;
    }
    return waypoint instanceof Waypoint.Branching ? BRANCHING : TARGET;
  }
}
