package io.github.witnesskit.yaml;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.FieldPlaces;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.io.Limits;
import io.github.witnesskit.yaml.YamlFormat.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads the segments of a witness, one at a time. */
final class SegmentReader {
  private static final Set<String> SEGMENT = Set.of("segment");
  private static final Set<String> WAYPOINT = Set.of("waypoint");

  private final YamlFields fields;
  private final LocationReader locations;
  private final List<WaypointDraft> drafts = new ArrayList<>();
  private final List<Place> furtherTargets = new ArrayList<>();

  SegmentReader(YamlFields fields, LocationReader locations) {
    this.fields = fields;
    this.locations = locations;
  }

  /**
   * Adds an item of the content.
   *
   * @throws InputException if it is no segment that has one meaning
   */
  void add(YamlNode item) throws InputException {
    fields.allowKeys(item, SEGMENT);
    boolean afterTarget = !drafts.isEmpty() && isTarget(drafts.get(drafts.size() - 1));
    List<WaypointDraft> ends = new ArrayList<>(1);
    boolean targets = true;
    for (YamlNode entry : item.get("segment").items()) {
      fields.allowKeys(entry, WAYPOINT);
      WaypointDraft draft = WaypointDraft.read(entry.get("waypoint"), fields, locations);
      if (draft.action() != Action.AVOID) {
        ends.add(draft);
        targets &= isTarget(draft);
        continue;
      }
      if (!ends.isEmpty()) {
        fields.error(
            Code.SEGMENT_ORDER, entry, "a segment's avoid waypoints come first; move this one up");
      }
      drafts.add(draft);
    }
    if (ends.isEmpty() || (ends.size() > 1 && !targets)) {
      throw new InputException(
          Code.SEGMENT_ORDER,
          ends.isEmpty() ? fields.placeOf(item) : ends.get(1).places().start(),
          "a segment must end in one follow or cycle waypoint, and this has "
              + (ends.isEmpty() ? "none; add one" : ends.size() + "; give each its own segment"));
    }
    if (targets && afterTarget) {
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
    furtherTargets.forEach(place -> rules.need(Version.V2_2, "a second target", place));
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
}
