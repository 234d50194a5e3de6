package io.github.witnesskit.lint;

import io.github.witnesskit.Code;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.FieldPlaces;
import io.github.witnesskit.FieldPlaces.Field;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.expression.Vocabulary;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.source.Scope.Meaning;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reports an expression that no validator could use, at its own field. */
final class ExpressionRules {
  /** Parses an expression, given what its names mean. */
  interface Parsing {
    void run(Function<String, Meaning> names) throws InputException;
  }

  /** {@code (T)(x)}, which is a cast if a header that was not read makes T a type. */
  private static final Pattern CAST_OR_CALL =
      Pattern.compile("\\(\\s*+(\\w++)\\s*+\\)(?=\\s*+\\()");

  private ExpressionRules() {}

  static void check(
      Waypoint waypoint,
      Language language,
      Function<String, Meaning> names,
      FieldPlaces places,
      Diagnostics findings) {
    Constraint constraint = expressionOf(waypoint).orElse(null);
    if (constraint == null) {
      return;
    }
    Diagnostic fault =
        fault(
                constraint.text(language),
                names,
                known -> new Vocabulary(language).check(waypoint, known))
            .orElse(null);
    if (fault == null) {
      return;
    }
    // wit4java ignores names, among which JBMC has some that Java does not allow.
    boolean isJavaEdge = language == Language.JAVA && waypoint.location().isWholeLine();
    boolean isAboutName =
        fault.kind() == Code.UNKNOWN_NAME || constraint instanceof Constraint.Variable;
    if (isJavaEdge && isAboutName) {
      findings.warning(Code.UNKNOWN_NAME, places.of(Field.VALUE), fault.message());
    } else {
      findings.error(fault.kind(), places.of(Field.VALUE), fault.message());
    }
  }

  /** The constraint that needs parsing. The single value of a call was parsed when it was made. */
  private static Optional<Constraint> expressionOf(Waypoint waypoint) {
    if (waypoint instanceof Waypoint.Assumption assumption) {
      return Optional.of(assumption.constraint());
    }
    if (waypoint instanceof Waypoint.FunctionReturn call
        && !(call.constraint() instanceof Constraint.Result)) {
      return Optional.of(call.constraint());
    }
    return Optional.empty();
  }

  /** What is wrong with a text, whatever its unknown names turn out to be. */
  static Optional<Diagnostic> fault(String text, Function<String, Meaning> names, Parsing parsing) {
    Optional<Diagnostic> fault = attempt(parsing, names);
    if (fault.isEmpty()) {
      return fault;
    }
    Set<String> types =
        CAST_OR_CALL
            .matcher(text)
            .results()
            .map(match -> match.group(1))
            .filter(name -> names.apply(name) == Meaning.UNKNOWN)
            .collect(Collectors.toSet());
    if (types.isEmpty()) {
      return fault;
    }
    return attempt(parsing, name -> types.contains(name) ? Meaning.TYPE : names.apply(name));
  }

  private static Optional<Diagnostic> attempt(Parsing parsing, Function<String, Meaning> names) {
    try {
      parsing.run(names);
      return Optional.empty();
    } catch (InputException e) {
      return Optional.of(e.diagnostic());
    }
  }
}
