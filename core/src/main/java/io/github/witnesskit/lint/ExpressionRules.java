package io.github.witnesskit.lint;

import io.github.witnesskit.Code;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Reading;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.expression.Usage;
import io.github.witnesskit.expression.Vocabulary;
import io.github.witnesskit.format.FieldPlaces;
import io.github.witnesskit.format.FieldPlaces.Field;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.c.lex.CKeywords;
import io.github.witnesskit.source.c.lex.CLexer;
import io.github.witnesskit.source.expression.PureExpression;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reports an expression that no validator could use, at its own field. */
final class ExpressionRules {
  /** Parses an expression, given what its names mean. */
  interface Parsing {
    Optional<PureExpression> run(Function<String, Meaning> names) throws InputException;
  }

  /** {@code (T)(x)}, which is a cast if a header that was not read makes T a type. */
  private static final Pattern CAST_OR_CALL =
      Pattern.compile("\\(\\s*+(\\w++)\\s*+\\)(?=\\s*+\\()");

  private static final Set<Meaning> UNSEEN = Set.of(Meaning.UNKNOWN, Meaning.OUT_OF_SCOPE);

  private final Language language;
  private final @Nullable Program program;
  private final @Nullable DoubtfulNames doubts;
  private final Diagnostics findings;

  ExpressionRules(Language language, @Nullable Program program, Diagnostics findings) {
    this.language = language;
    this.program = program;
    this.findings = findings;
    doubts = program == null ? null : program.doubtfulNames().orElse(null);
  }

  void check(Waypoint waypoint, Function<String, Meaning> names, FieldPlaces places) {
    Constraint constraint = expressionOf(waypoint).orElse(null);
    if (constraint == null) {
      return;
    }
    Place place = places.of(Field.VALUE);
    Diagnostic fault =
        check(
                constraint.text(language),
                names,
                known -> new Vocabulary(language).check(waypoint, known),
                place)
            .orElse(null);
    if (fault == null) {
      if (doubts != null && constraint instanceof Constraint.Variable variable) {
        checkPinned(doubts, variable.name(), names, place);
      }
      return;
    }
    // wit4java ignores names, among which JBMC has some that Java does not allow.
    boolean isJavaEdge = language == Language.JAVA && waypoint.location().isWholeLine();
    boolean isAboutName =
        fault.kind() == Code.UNKNOWN_NAME || constraint instanceof Constraint.Variable;
    if (isJavaEdge && isAboutName) {
      findings.warning(Code.UNKNOWN_NAME, place, fault.message());
    } else {
      findings.error(fault.kind(), place, fault.message());
    }
  }

  /** The variable of {@code x == 1} is not parsed. A graph may call it {@code main::x}. */
  private void checkPinned(
      DoubtfulNames doubts, String name, Function<String, Meaning> names, Place place) {
    if (CKeywords.isName(name) && name.chars().allMatch(CLexer::isWordPart)) {
      doubts.checkName(name, names.apply(name), place, findings);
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

  /**
   * Warns of the doubtful names in a text that has no error.
   *
   * @return its error, whatever its unknown names turn out to be
   */
  Optional<Diagnostic> check(
      String text, Function<String, Meaning> names, Parsing parsing, Place place) {
    try {
      Optional<PureExpression> parsed = parse(text, names, parsing);
      if (doubts != null && parsed.isPresent()) {
        doubts.check(parsed.get(), names, place, findings);
      }
      return Optional.empty();
    } catch (InputException e) {
      return Optional.of(e.diagnostic());
    }
  }

  private static Optional<PureExpression> parse(
      String text, Function<String, Meaning> names, Parsing parsing) throws InputException {
    try {
      return parsing.run(names);
    } catch (InputException e) {
      Set<String> types =
          CAST_OR_CALL
              .matcher(text)
              .results()
              .map(match -> match.group(1))
              .filter(name -> UNSEEN.contains(names.apply(name)))
              .collect(Collectors.toSet());
      if (types.isEmpty()) {
        throw e;
      }
      return parsing.run(name -> types.contains(name) ? Meaning.TYPE : names.apply(name));
    }
  }

  /** Checks the invariant of a graph's node, which has a function at most, and no line. */
  void check(Reading.NodeInvariant invariant) {
    String text = invariant.expression();
    Diagnostic fault =
        check(
                text,
                name -> meaningAtNode(name, invariant.function()),
                known -> Optional.of(Usage.INVARIANT.parse(text, language, known, Set.of())),
                invariant.place())
            .orElse(null);
    if (fault == null) {
      return;
    }
    if (language == Language.JAVA) {
      // wit4java ignores invariants, and JBMC writes assignments there.
      findings.warning(fault.kind(), invariant.place(), fault.message());
    } else {
      findings.error(fault.kind(), invariant.place(), fault.message());
    }
  }

  /** It is an error only if no scope has the name, as the node's place is not known. */
  private Meaning meaningAtNode(String name, Optional<String> function) {
    if (program == null) {
      return Meaning.UNKNOWN;
    }
    Meaning meaning = program.names().anywhere(name);
    if (doubts == null || !doubts.mayBeDeclared(name)) {
      return meaning;
    }
    if (function.isPresent() && program.names().isHiddenFrom(function.get(), name)) {
      return Meaning.OUT_OF_SCOPE;
    }
    return Meaning.UNKNOWN; // It may be a type in one scope, and a variable in another.
  }
}
