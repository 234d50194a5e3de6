package io.github.witnesskit.yaml;

import io.github.witnesskit.Code;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.FieldPlaces;
import io.github.witnesskit.FieldPlaces.Field;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.expression.PureExpression;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.yaml.YamlFormat.Version;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A waypoint as its file has it, before the language and version are known.
 *
 * @param constraint null if it has none
 * @param thread -1 if it has no {@code thread_id}
 */
record WaypointDraft(
    FieldPlaces places,
    WaypointType type,
    Action action,
    Location location,
    YamlNode.@Nullable Scalar constraint,
    String format,
    int formatLine,
    int thread) {
  private static final Set<String> KEYS =
      Set.of("type", "action", "constraint", "location", "thread_id");
  private static final Set<String> CONSTRAINT_KEYS = Set.of("value", "format");
  private static final Map<String, WaypointType> TYPES =
      YamlWords.index(WaypointType.values(), type -> type.key);
  private static final Map<String, Action> ACTIONS =
      YamlWords.index(Action.values(), YamlWords::of);

  /** The Unicode escape of a line end, a quote or a backslash. */
  private static final Pattern ESCAPED_SYNTAX = Pattern.compile("(?i)u00(?:0[ad]|2[27]|5c)");

  static WaypointDraft read(YamlNode node, YamlFields fields, LocationReader locations)
      throws InputException {
    if (!(node instanceof YamlNode.Mapping)) {
      throw fields.malformed(node, "each item of a segment is a waypoint; write - waypoint:");
    }
    YamlNode constraint = node.get("constraint");
    fields.allowKeys(node, KEYS);
    fields.allowKeys(constraint, CONSTRAINT_KEYS);
    WaypointType type = fields.word(node, "type", TYPES);
    Action action = fields.word(node, "action", ACTIONS);
    YamlNode.Scalar value = constraint.get("value") instanceof YamlNode.Scalar text ? text : null;
    YamlNode format = constraint.get("format");
    if (type == WaypointType.TARGET || type == WaypointType.FUNCTION_ENTER) {
      if (constraint.isPresent()) {
        fields.error(
            Code.BAD_CONSTRAINT, constraint, "a " + type.key + " has no constraint; remove it");
      }
    } else if (value == null) {
      throw fields.malformed(
          constraint, "a waypoint of type " + type.key + " needs a constraint with a value");
    } else if (type == WaypointType.BRANCHING && format.isPresent()) {
      fields.error(Code.CONSTRAINT_FORMAT, format, "a branching has no format; remove it");
    }
    if (type == WaypointType.TARGET && action != Action.FOLLOW) {
      throw fields.malformed(node.get("action"), "the action of a target must be follow");
    }
    FieldPlaces.Builder places =
        FieldPlaces.builder(fields.placeOf(node))
            .field(Field.ACTION, node.get("action").line())
            .field(Field.THREAD, node.get("thread_id").line())
            .field(Field.VALUE, constraint.get("value").line());
    Location location = locations.read(node.get("location"), places);
    return new WaypointDraft(
        places.build(),
        type,
        action,
        location,
        value,
        fields.pooled(format.text().orElse("")),
        format.line(),
        fields.number(node, "thread_id"));
  }

  Waypoint finish(Language language, LocationReader locations) throws InputException {
    Location at = locations.listed(location, places);
    String text = constraint == null ? "" : constraint.value();
    int id = Math.max(thread, 0);
    return switch (type) {
      case FUNCTION_RETURN ->
          new Waypoint.FunctionReturn(at, Constraint.parse(text, language), action, id);
      case ASSUMPTION -> Waypoint.assuming(text, language, at, action, id);
      case BRANCHING -> new Waypoint.Branching(at, way(text), action, id);
      case FUNCTION_ENTER -> new Waypoint.FunctionEnter(at, Optional.empty(), action, id);
      case TARGET -> new Waypoint.Target(at, id);
    };
  }

  /** Notes what the declared version does not allow. */
  void check(Waypoint finished, Language language, VersionRules rules, Diagnostics findings) {
    if (action == Action.CYCLE) {
      rules.need(Version.V2_1, "the action cycle", places.of(Field.ACTION));
    }
    if (thread >= 0) {
      rules.need(Version.V2_2, "thread_id", places.of(Field.THREAD));
    }
    if (constraint == null) {
      return;
    }
    Place value = places.of(Field.VALUE);
    if (!constraint.isString() && !rules.isBefore(Version.V2_1)) {
      findings.error(
          Code.NOT_A_STRING,
          value,
          "since version 2.1 a constraint's value is a string; put it in quotes");
    }
    if (language == Language.JAVA && lacksSuffix(finished, constraint.value())) {
      findings.error(Code.BAD_CONSTRAINT, value, "the number is too large for an int; add an L");
    }
    if (language == Language.JAVA
        && constraint.value().contains("\\u")
        && ESCAPED_SYNTAX.matcher(constraint.value()).find()
        && oneValue(finished).isPresent()) {
      // The model takes such an escape for its character, but javac takes it for syntax.
      try {
        PureExpression.parse(constraint.value(), language);
      } catch (InputException e) {
        findings.error(e.diagnostic().kind(), value, e.diagnostic().message());
      }
    }
    if (type == WaypointType.ASSUMPTION) {
      rules.plainFormat(format, Place.of(value.file(), formatLine));
    }
    if (finished instanceof Waypoint.FunctionReturn call) {
      rules.resultFormat(format, Place.of(value.file(), formatLine));
      if (rules.isBefore(Version.V2_4)) {
        VersionChoice.ofResult(call.constraint(), language, rules.isBefore(Version.V2_1))
            .ifPresent(need -> rules.need(need.version(), need.reason(), value));
      }
    }
  }

  /** The model takes a long without its L, which javac does not. */
  private static boolean lacksSuffix(Waypoint waypoint, String text) {
    return oneValue(waypoint).filter(value -> value.type() == Value.Type.LONG).isPresent()
        && text.toUpperCase(Locale.ROOT).indexOf('L', text.indexOf('=')) < 0;
  }

  private static Optional<Value> oneValue(Waypoint waypoint) {
    Constraint read =
        waypoint instanceof Waypoint.FunctionReturn call
            ? call.constraint()
            : waypoint instanceof Waypoint.Assumption assumption ? assumption.constraint() : null;
    return read instanceof Constraint.OneValue one ? Optional.of(one.value()) : Optional.empty();
  }

  /** YAML has three spellings for each boolean. */
  private static String way(String text) {
    return switch (text) {
      case "True", "TRUE" -> "true";
      case "False", "FALSE" -> "false";
      default -> text;
    };
  }
}
