package io.github.witnesskit.yaml;

import io.github.witnesskit.Waypoint;
import java.util.Locale;

/** The values of a waypoint's {@code type}. */
enum WaypointType {
  FUNCTION_RETURN,
  FUNCTION_ENTER,
  ASSUMPTION,
  BRANCHING,
  TARGET;

  final String key = name().toLowerCase(Locale.ROOT);

  static WaypointType of(Waypoint waypoint) {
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
