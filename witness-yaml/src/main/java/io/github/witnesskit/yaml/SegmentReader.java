package io.github.witnesskit.yaml;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Metadata.InputFile;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Printable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads the segments of a witness, one at a time. */
final class SegmentReader {
  private final String name;
  private final Diagnostics findings;
  private final List<WaypointDraft> drafts = new ArrayList<>();

  /** The few file names, functions and formats of a long witness are kept once. */
  private final Map<String, String> pool = new HashMap<>();

  SegmentReader(String name, Diagnostics findings) {
    this.name = name;
    this.findings = findings;
  }

  /**
   * Adds an item of the content.
   *
   * @throws InputException if it is no segment that has one meaning
   */
  void add(YamlNode item) throws InputException {
    List<WaypointDraft> ends = new ArrayList<>(1);
    for (YamlNode entry : item.get("segment").items()) {
      Place place = Place.of(name, entry.line());
      WaypointDraft draft =
          WaypointDraft.read(entry.get("waypoint"), place, this::pooled, findings);
      if (draft.action() != Action.AVOID) {
        ends.add(draft);
      } else {
        if (!ends.isEmpty()) {
          findings.error(
              Code.SEGMENT_ORDER,
              place,
              "a segment's avoid waypoints come first; move this one up");
        }
        drafts.add(draft);
      }
    }
    boolean targets = ends.stream().allMatch(end -> end.type() == WaypointType.TARGET);
    if (ends.isEmpty() || (ends.size() > 1 && !targets)) {
      throw new InputException(
          Code.SEGMENT_ORDER,
          Place.of(name, item.line()),
          "a segment must end in one follow or cycle waypoint, and this has "
              + ends.size()
              + "; give each its own segment");
    }
    if (targets
        && !drafts.isEmpty()
        && drafts.get(drafts.size() - 1).type() == WaypointType.TARGET) {
      findings.error(
          Code.TARGET_NOT_LAST,
          ends.get(0).place(),
          "only the last segment has targets; remove the earlier one");
    }
    drafts.addAll(ends);
  }

  /** The file of the first waypoint, or an empty string. */
  String firstFile() {
    return drafts.isEmpty() ? "" : drafts.get(0).location().file();
  }

  List<Waypoint> waypoints(Metadata metadata, Optional<YamlFormat.Version> version)
      throws InputException {
    List<Waypoint> waypoints = new ArrayList<>(drafts.size());
    boolean afterTarget = false;
    Set<String> listed = metadata.files().stream().map(InputFile::name).collect(Collectors.toSet());
    for (WaypointDraft draft : drafts) {
      if (version.isPresent()) {
        draft.check(version.get(), metadata.language(), afterTarget, findings);
      }
      Waypoint waypoint = draft.finish(metadata);
      String file = waypoint.location().file();
      if (!listed.isEmpty() && !listed.contains(file)) {
        findings.error(
            Code.UNLISTED_FILE,
            draft.place(),
            Printable.excerpt(file)
                + " is not in input_files; spell it as it is listed, or list it");
      }
      waypoints.add(waypoint);
      afterTarget = draft.type() == WaypointType.TARGET;
    }
    return waypoints;
  }

  List<Integer> lines() {
    return drafts.stream().map(draft -> draft.place().line()).toList();
  }

  private String pooled(String text) {
    return pool.computeIfAbsent(text, key -> key);
  }
}
