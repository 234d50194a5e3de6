package io.github.witnesskit.expression;

import io.github.witnesskit.Claim;
import io.github.witnesskit.Code;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Proof;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Scope;
import io.github.witnesskit.source.expression.PureExpression;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Checks the names and keywords that a waypoint or claim uses, for writing and for lint. */
public final class Vocabulary {
  /** The meanings of a name that is compared with one value, and so needs no parsing. */
  private static final Set<Scope.Meaning> PLAIN =
      Set.of(Scope.Meaning.VARIABLE, Scope.Meaning.OUT_OF_SCOPE, Scope.Meaning.UNKNOWN);

  private final Language language;

  public Vocabulary(Language language) {
    this.language = language;
  }

  /**
   * Checks a waypoint's constraint, if it has one.
   *
   * @return empty if nothing was parsed: a single value was parsed when it was made
   */
  public Optional<PureExpression> check(Waypoint waypoint, Function<String, Scope.Meaning> names)
      throws InputException {
    if (waypoint instanceof Waypoint.FunctionReturn call
        && !(call.constraint() instanceof Constraint.Result)) {
      return Optional.of(
          Usage.RESULT.parse(call.constraint().text(language), language, names, Set.of()));
    }
    if (waypoint instanceof Waypoint.Assumption assumption && !pinsVariable(assumption, names)) {
      return Optional.of(
          Usage.ASSUMPTION.parse(
              assumption.constraint().text(language), language, names, Set.of()));
    }
    return Optional.empty();
  }

  private static boolean pinsVariable(
      Waypoint.Assumption assumption, Function<String, Scope.Meaning> names) {
    if (!(assumption.constraint() instanceof Constraint.Variable variable)) {
      return false;
    }
    // Only a graph may name a variable as JBMC does, such as anonlocal::1i.
    boolean isWellFormed = assumption.after() || !variable.name().contains("::");
    return isWellFormed && PLAIN.contains(names.apply(variable.name()));
  }

  /** What names mean in a predicate's definition, given what they mean outside it. */
  public static Function<String, Scope.Meaning> withParameters(
      Proof.PredicateDefinition predicate, Function<String, Scope.Meaning> outside) {
    return name ->
        predicate.parameters().stream().anyMatch(parameter -> parameter.name().equals(name))
            ? Scope.Meaning.VARIABLE
            : outside.apply(name);
  }

  /** Refuses a contract about the result of a function that has none. */
  public void checkResult(Claim claim, Construct meant) throws InputException {
    if (claim instanceof Claim.Contract contract
        && contract.ensures().isPresent()
        && meant instanceof Construct.Function function
        && function.isVoid()
        && Expressions.mentionsResult(contract.ensures().get(), language)) {
      throw new InputException(
          Code.WRONG_TYPE, Place.NONE, function.name() + " returns nothing; leave \\result out");
    }
  }
}
