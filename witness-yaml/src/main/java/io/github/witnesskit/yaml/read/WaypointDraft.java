package io.github.witnesskit.yaml.read;

import io.github.witnesskit.Code;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.expression.Expressions;
import io.github.witnesskit.format.FieldPlaces;
import io.github.witnesskit.format.FieldPlaces.Field;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.yaml.document.Node;
import io.github.witnesskit.yaml.spelling.Spelling;
import io.github.witnesskit.yaml.spelling.WaypointType;
import io.github.witnesskit.yaml.version.Feature;
import io.github.witnesskit.yaml.version.Features;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A waypoint as its file has it, before the language and version are known.
 *
 * <pre>
 * type: "function_return"
 * action: "follow"
 * thread_id: 1
 * constraint: {value: "\\result == 42", format: "ext_c_expression"}
 * location: {file_name: "main.c", line: 7, column: 33}
 * </pre>
 *
 * @param constraint null if it has none
 * @param thread -1 if it has no {@code thread_id}
 */
record WaypointDraft(
    FieldPlaces places,
    WaypointType type,
    Action action,
    Location location,
    Node.@Nullable Scalar constraint,
    String format,
    int formatLine,
    int thread) {
  private static final Set<String> KEYS =
      Set.of("type", "action", "constraint", "location", "thread_id");
  private static final Set<String> CONSTRAINT_KEYS = Set.of("value", "format");
  private static final Map<String, WaypointType> TYPES =
      Spelling.index(WaypointType.values(), type -> type.key);
  private static final Map<String, Action> ACTIONS = Spelling.index(Action.values(), Spelling::of);

  /** The Unicode escape of a line end, a quote or a backslash. */
  private static final Pattern ESCAPED_SYNTAX = Pattern.compile("(?i)u00(?:0[ad]|2[27]|5c)");

  static WaypointDraft read(Node node, Fields fields, LocationReader locations)
      throws InputException {
    if (!(node instanceof Node.Mapping)) {
      throw fields.malformed(node, "each item of a segment is a waypoint; write - waypoint:");
    }
    Node constraint = node.get("constraint");
    fields.allowKeys(node, KEYS);
    fields.allowKeys(constraint, CONSTRAINT_KEYS);
    WaypointType type = fields.word(node, "type", TYPES);
    Action action = fields.word(node, "action", ACTIONS);
    Node.Scalar value = constraint.get("value") instanceof Node.Scalar text ? text : null;
    Node format = constraint.get("format");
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

  /** Notes what the declared version or the language does not allow. */
  void check(Waypoint finished, Language language, VersionRules rules, Diagnostics findings) {
    Optional<Feature> ofAction = Features.ofAction(action);
    if (ofAction.isPresent()) {
      rules.need(ofAction.get(), places.of(Field.ACTION));
    }
    if (thread >= 0) {
      rules.need(Feature.THREADS, places.of(Field.THREAD));
    }
    if (constraint == null) {
      return;
    }
    Place value = places.of(Field.VALUE);
    Feature strings = Feature.ONLY_STRING_VALUES;
    if (!constraint.isString() && !rules.lacks(strings)) {
      findings.error(
          Code.NOT_A_STRING,
          value,
          "since version " + strings.since() + " " + strings.inFile() + "; put it in quotes");
    }
    if (language == Language.JAVA && constraintOf(finished) instanceof Constraint.OneValue one) {
      checkJavaLiteral(constraint.value(), one.value(), value, findings);
    }
    if (type == WaypointType.ASSUMPTION) {
      rules.assumption(format, Place.of(value.file(), formatLine));
    }
    if (finished instanceof Waypoint.FunctionReturn call) {
      rules.result(call, value, format, Place.of(value.file(), formatLine));
    }
  }

  /** Notes the literals that the model takes, and javac does not. */
  private static void checkJavaLiteral(
      String text, Value value, Place place, Diagnostics findings) {
    // \result == 3000000000
    if (value.type() == Value.Type.LONG && !hasLongSuffix(text)) {
      findings.error(Code.BAD_CONSTRAINT, place, "the number is too large for an int; add an L");
    }
    // The model takes such an escape for its character, but javac takes it for syntax.
    if (text.contains("\\u") && ESCAPED_SYNTAX.matcher(text).find()) {
      try {
        Expressions.parse(text, Language.JAVA);
      } catch (InputException e) {
        findings.error(e.diagnostic().kind(), place, e.diagnostic().message());
      }
    }
  }

  private static boolean hasLongSuffix(String comparison) {
    return comparison.toUpperCase(Locale.ROOT).indexOf('L', comparison.indexOf('=')) >= 0;
  }

  private static @Nullable Constraint constraintOf(Waypoint waypoint) {
    if (waypoint instanceof Waypoint.FunctionReturn call) {
      return call.constraint();
    }
    if (waypoint instanceof Waypoint.Assumption assumption) {
      return assumption.constraint();
    }
    return null;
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
