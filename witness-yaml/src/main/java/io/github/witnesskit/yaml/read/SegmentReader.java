package io.github.witnesskit.yaml.read;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.format.FieldPlaces;
import io.github.witnesskit.io.Limits;
import io.github.witnesskit.yaml.document.Node;
import io.github.witnesskit.yaml.spelling.WaypointType;
import io.github.witnesskit.yaml.version.Feature;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Reads the segments of a witness, one at a time. A segment has any waypoints to avoid, and then
 * its end: one waypoint to follow or of the cycle, or the targets of a data race.
 *
 * <pre>
 * - segment:
 *   - waypoint: {action: "avoid", ...}
 *   - waypoint: {action: "follow", ...}
 * </pre>
 */
final class SegmentReader {
  private static final Set<String> SEGMENT = Set.of("segment");
  private static final Set<String> WAYPOINT = Set.of("waypoint");

  private final Fields fields;
  private final LocationReader locations;
  private final List<WaypointDraft> drafts = new ArrayList<>();
  private final List<Place> furtherTargets = new ArrayList<>();

  SegmentReader(Fields fields, LocationReader locations) {
    this.fields = fields;
    this.locations = locations;
  }

  /**
   * Adds an item of the content.
   *
   * @throws InputException if it is no segment that has one meaning
   */
  void add(Node item) throws InputException {
    fields.allowKeys(item, SEGMENT);
    boolean afterTarget = !drafts.isEmpty() && isTarget(drafts.get(drafts.size() - 1));
    List<WaypointDraft> ends = new ArrayList<>(1);
    boolean onlyTargets = true;
    for (Node entry : item.get("segment").items()) {
      fields.allowKeys(entry, WAYPOINT);
      WaypointDraft draft = WaypointDraft.read(entry.get("waypoint"), fields, locations);
      if (draft.action() != Action.AVOID) {
        ends.add(draft);
        onlyTargets &= isTarget(draft);
        continue;
      }
      if (!ends.isEmpty()) {
        fields.error(
            Code.SEGMENT_ORDER, entry, "a segment's avoid waypoints come first; move this one up");
      }
      drafts.add(draft);
    }
    if (ends.isEmpty()) {
      throw notOneEnd(fields.placeOf(item), "none; add one");
    }
    if (ends.size() > 1 && !onlyTargets) {
      throw notOneEnd(ends.get(1).places().start(), ends.size() + "; give each its own segment");
    }
    if (onlyTargets && afterTarget) {
      fields.findings.error(
          Code.TARGET_NOT_LAST,
          ends.get(0).places().start(),
          "only the last segment has targets; remove the earlier one");
    }
    if (ends.size() > 1) {
      furtherTargets.add(ends.get(1).places().start());
    }
    drafts.addAll(ends);
    Limits.requireFewParts(drafts.size(), fields.placeOf(item), "waypoints");
  }

  List<Waypoint> waypoints(Language language, VersionRules rules) throws InputException {
    furtherTargets.forEach(place -> rules.need(Feature.SEVERAL_TARGETS, place));
    List<Waypoint> waypoints = new ArrayList<>(drafts.size());
    for (WaypointDraft draft : drafts) {
      Waypoint waypoint = draft.finish(language, locations);
      draft.check(waypoint, language, rules, fields.findings);
      waypoints.add(waypoint);
    }
    return waypoints;
  }

  List<FieldPlaces> places() {
    return drafts.stream().map(WaypointDraft::places).toList();
  }

  private static boolean isTarget(WaypointDraft draft) {
    return draft.type() == WaypointType.TARGET;
  }

  private static InputException notOneEnd(Place place, String found) {
    return new InputException(
        Code.SEGMENT_ORDER,
        place,
        "a segment must end in one follow or cycle waypoint, and this has " + found);
  }
}
