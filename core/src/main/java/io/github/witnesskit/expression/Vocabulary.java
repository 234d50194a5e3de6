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
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;

/** Checks the expressions of one witness, which may use its ghosts and predicates. */
public final class Vocabulary {
  /** For a place of which nothing is known. */
  public static final Function<String, Scope.Meaning> ANY_NAME = name -> Scope.Meaning.UNKNOWN;

  /** The meanings of a name that is compared with one value, and so needs no parsing. */
  private static final Set<Scope.Meaning> PLAIN =
      Set.of(Scope.Meaning.VARIABLE, Scope.Meaning.UNKNOWN);

  private final Language language;
  private final Set<String> ghosts = new HashSet<>();
  private final Set<String> predicates = new HashSet<>();

  /** Starts with no names of the witness's own. */
  public Vocabulary(Language language) {
    this.language = language;
  }

  /** Checks a ghost's first value, and then lets claims use it. */
  public void add(Proof.Ghost ghost, Function<String, Scope.Meaning> globals)
      throws InputException {
    Usage.GHOST.parse(ghost.initial(), language, withGhosts(globals), Set.of());
    ghosts.add(ghost.name());
  }

  /** Lets no later claim use a ghost. */
  public void forgetGhosts() {
    ghosts.clear();
  }

  /**
   * Checks a predicate's definition, which may call the earlier ones, and then lets claims call it.
   */
  public void add(Proof.PredicateDefinition predicate, Function<String, Scope.Meaning> globals)
      throws InputException {
    Set<String> callable = new HashSet<>(predicates);
    callable.add(predicate.name());
    Usage.PREDICATE.parse(
        predicate.definition(), language, withParameters(predicate, withGhosts(globals)), callable);
    predicates.add(predicate.name());
  }

  /** Checks a waypoint's constraint, if it has one. A single value was parsed when it was made. */
  public void check(Waypoint waypoint, Function<String, Scope.Meaning> names)
      throws InputException {
    if (waypoint instanceof Waypoint.FunctionReturn call
        && !(call.constraint() instanceof Constraint.Result)) {
      Usage.RESULT.parse(call.constraint().text(language), language, names, Set.of());
    } else if (waypoint instanceof Waypoint.Assumption assumption
        && !(assumption.constraint() instanceof Constraint.Variable variable
            && (assumption.after() || !variable.name().contains("::"))
            && PLAIN.contains(names.apply(variable.name())))) {
      Usage.ASSUMPTION.parse(assumption.constraint().text(language), language, names, Set.of());
    }
  }

  /** What names mean in a predicate's definition, given what they mean outside it. */
  public static Function<String, Scope.Meaning> withParameters(
      Proof.PredicateDefinition predicate, Function<String, Scope.Meaning> outside) {
    return name ->
        predicate.parameters().stream().anyMatch(parameter -> parameter.name().equals(name))
            ? Scope.Meaning.VARIABLE
            : outside.apply(name);
  }

  private Function<String, Scope.Meaning> withGhosts(Function<String, Scope.Meaning> program) {
    return name -> ghosts.contains(name) ? Scope.Meaning.VARIABLE : program.apply(name);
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

  /** Checks each expression of a claim. */
  public void check(Claim claim, Function<String, Scope.Meaning> program) throws InputException {
    Function<String, Scope.Meaning> names = withGhosts(program);
    if (claim instanceof Claim.Invariant invariant) {
      Usage.of(invariant).parse(invariant.expression(), language, names, predicates);
    } else if (claim instanceof Claim.Contract contract) {
      if (contract.requires().isPresent()) {
        Usage.REQUIRES.parse(contract.requires().get(), language, names, predicates);
      }
      if (contract.ensures().isPresent()) {
        Usage.ENSURES.parse(contract.ensures().get(), language, names, predicates);
      }
    } else if (claim instanceof Claim.GhostUpdate update) {
      for (Claim.GhostUpdate.NewValue value : update.updates()) {
        if (!ghosts.contains(value.variable())) {
          throw new InputException(
              Code.UNKNOWN_NAME,
              Place.NONE,
              value.variable() + " is no ghost variable; declare it");
        }
        Usage.GHOST.parse(value.expression(), language, names, Set.of());
      }
    }
  }
}
