package io.github.witnesskit.yaml;

import io.github.witnesskit.Code;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.Context;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.yaml.YamlFormat.Version;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A waypoint as its file has it, before the language and version are known.
 *
 * @param place where it stands in the witness
 * @param constraint null if it has none
 * @param thread -1 if it has no {@code thread_id}
 */
record WaypointDraft(
    Place place,
    WaypointType type,
    Action action,
    Location location,
    YamlNode.@Nullable Scalar constraint,
    String format,
    int thread) {

  static WaypointDraft read(
      YamlNode node, Place place, UnaryOperator<String> pool, Diagnostics findings)
      throws InputException {
    warnOfUnknownKeys(
        node, place, findings, Set.of("type", "action", "constraint", "location", "thread_id"));
    warnOfUnknownKeys(
        node.get("location"),
        place,
        findings,
        Set.of("file_name", "file_hash", "line", "column", "function"));
    WaypointType type = word(node, "type", WaypointType.class, place, findings);
    Action action = word(node, "action", Action.class, place, findings);
    YamlNode.Scalar constraint =
        node.get("constraint").get("value") instanceof YamlNode.Scalar value ? value : null;
    boolean constrained = type != WaypointType.TARGET && type != WaypointType.FUNCTION_ENTER;
    if (constrained && constraint == null) {
      throw malformed(place, "a waypoint of type " + type.key + " needs a constraint with a value");
    }
    if (!constrained && constraint != null) {
      findings.error(
          Code.BAD_CONSTRAINT,
          place,
          "a waypoint of type " + type.key + " has no constraint; remove it");
    }
    if (type == WaypointType.TARGET && action != Action.FOLLOW) {
      throw malformed(place, "the action of a target must be follow");
    }
    return new WaypointDraft(
        place,
        type,
        action,
        location(node.get("location"), place, pool, findings),
        constraint,
        pool.apply(node.get("constraint").get("format").text().orElse("")),
        number(node, "thread_id", place, findings));
  }

  /** Notes what the declared version does not allow. */
  void check(Version version, Language language, boolean afterTarget, Diagnostics findings) {
    if (action == Action.CYCLE && version.isBefore(Version.V2_1)) {
      findings.error(
          Code.NEEDS_LATER_VERSION,
          place,
          "the action cycle needs version 2.1; raise format_version");
    }
    if ((thread >= 0 || (afterTarget && type == WaypointType.TARGET))
        && version.isBefore(Version.V2_2)) {
      findings.error(
          Code.NEEDS_LATER_VERSION,
          place,
          (thread >= 0 ? "thread_id" : "a second target")
              + " needs version 2.2; raise format_version");
    }
    if (constraint != null && !version.isBefore(Version.V2_1) && !constraint.isString()) {
      findings.error(
          Code.NOT_A_STRING,
          place,
          "since version 2.1 a constraint's value is a string; put it in quotes");
    }
    if (type == WaypointType.ASSUMPTION || type == WaypointType.FUNCTION_RETURN) {
      String expected = version.constraintFormat(language, type == WaypointType.FUNCTION_RETURN);
      if (!format.equals(expected)) {
        findings.error(
            Code.CONSTRAINT_FORMAT,
            place,
            "the constraint's format is "
                + Printable.excerpt(format)
                + "; in version "
                + version
                + " write "
                + expected);
      }
    }
    if (location.file().isEmpty()) {
      findings.warning(Code.NO_FILE_NAME, place, "the location has no file_name; add it");
    }
  }

  Waypoint finish(Metadata metadata) throws InputException {
    Location at = location;
    if (at.file().isEmpty()) {
      if (metadata.files().size() != 1) {
        throw malformed(place, "the location needs a file_name");
      }
      at = at.inFile(metadata.files().get(0).name());
    }
    String text = constraint == null ? "" : constraint.value();
    int id = Math.max(thread, 0);
    return switch (type) {
      case FUNCTION_RETURN ->
          new Waypoint.FunctionReturn(at, Constraint.parse(text, metadata.language()), action, id);
      case ASSUMPTION -> Waypoint.assuming(text, metadata.language(), at, action, id);
      case BRANCHING ->
          new Waypoint.Branching(
              at,
              text.matches("True|TRUE|False|FALSE") ? text.toLowerCase(Locale.ROOT) : text,
              action,
              id);
      case FUNCTION_ENTER -> new Waypoint.FunctionEnter(at, Optional.empty(), action, id);
      case TARGET -> new Waypoint.Target(at, id);
    };
  }

  private static Location location(
      YamlNode node, Place place, UnaryOperator<String> pool, Diagnostics findings)
      throws InputException {
    int line = number(node, "line", place, findings);
    int column = number(node, "column", place, findings);
    if (line < 1) {
      throw malformed(place, "the waypoint needs a location with a line, counted from 1");
    }
    if (column == 0) {
      findings.error(Code.BAD_COLUMN, place, "columns count from 1; leave out one that is unknown");
    }
    Optional<String> function = node.get("function").text().map(pool);
    String file = pool.apply(node.get("file_name").text().orElse(""));
    Location at = column > 0 ? Location.of(file, line, column) : Location.of(file, line);
    return function.isEmpty() ? at : at.with(Context.NONE.inFunction(function.get()));
  }

  private static void warnOfUnknownKeys(
      YamlNode node, Place place, Diagnostics findings, Set<String> known) {
    if (node instanceof YamlNode.Mapping mapping
        && !known.containsAll(mapping.entries().keySet())) {
      List<String> unknown =
          mapping.entries().keySet().stream().filter(key -> !known.contains(key)).toList();
      findings.warning(
          Code.UNKNOWN_KEY,
          place,
          "the key " + Printable.excerpt(unknown.get(0)) + " is ignored; check its spelling");
    }
  }

  /** -1 if the key is absent. */
  private static int number(YamlNode parent, String key, Place place, Diagnostics findings)
      throws InputException {
    YamlNode node = parent.get(key);
    if (!node.isPresent()) {
      return -1;
    }
    long number =
        node.text().flatMap(text -> Value.parse(Value.Type.INT, text)).map(Value::bits).orElse(-1L);
    if (number < 0) {
      throw malformed(place, key + " must be a whole number that is not negative");
    }
    if (node instanceof YamlNode.Scalar scalar && !scalar.plain()) {
      findings.error(Code.BAD_STRUCTURE, place, key + " must be a number; remove its quotes");
    }
    return (int) number;
  }

  private static <E extends Enum<E>> E word(
      YamlNode parent, String key, Class<E> type, Place place, Diagnostics findings)
      throws InputException {
    YamlNode node = parent.get(key);
    String text = node.text().orElse("");
    E value = node.constant(type).orElse(null);
    if (value == null) {
      String known = Arrays.toString(type.getEnumConstants()).toLowerCase(Locale.ROOT);
      throw malformed(
          place,
          "the waypoint's " + key + " is " + Printable.excerpt(text) + "; write one of " + known);
    }
    if (!text.equals(text.toLowerCase(Locale.ROOT))) {
      findings.error(Code.BAD_STRUCTURE, place, "write the " + key + " in lower case");
    }
    return value;
  }

  private static InputException malformed(Place place, String message) {
    return new InputException(Code.BAD_STRUCTURE, place, message);
  }
}
