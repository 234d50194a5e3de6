package io.github.witnesskit.yaml.version;

import static io.github.witnesskit.text.Printable.excerpt;

import io.github.witnesskit.Claim;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Proof;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.expression.Expressions;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the features that a witness or a part of it uses. A caller names a version and gets only
 * those beyond it, which spares parsing the expressions that cannot matter. Beyond 2.0 are all.
 */
public final class Features {
  /** A feature, and the expression that uses it if the feature's name quotes that. */
  public record Use(Feature feature, String expression) {
    public Use(Feature feature) {
      this(feature, "");
    }

    /** See {@link Feature#inWitness}. */
    public String inWitness() {
      return feature.inWitness().replace("%s", excerpt(expression));
    }

    /** See {@link Feature#inFile}. */
    public String inFile() {
      return feature.inFile().replace("%s", excerpt(expression));
    }
  }

  private final FormatVersion version;
  private final Language language;
  private final List<Use> uses = new ArrayList<>();
  private final Set<Feature> seen = EnumSet.noneOf(Feature.class);

  private Features(FormatVersion version, Language language) {
    this.version = version;
    this.language = language;
  }

  /** The first use of each feature that a version lacks, in the order of the witness. */
  public static List<Use> beyond(FormatVersion version, Witness witness) {
    Features found = new Features(version, witness.metadata().language());
    if (witness.proof().isPresent()) {
      found.addProof(witness.proof().get());
    } else {
      found.addViolation(witness);
    }
    if (found.language == Language.JAVA) {
      found.add(Feature.JAVA);
    }
    return found.uses;
  }

  /** What a waypoint's constraint uses and a version lacks. Only that of a return can have any. */
  public static Optional<Use> ofConstraint(
      FormatVersion version, Waypoint waypoint, Language language) {
    if (!(waypoint instanceof Waypoint.FunctionReturn call)) {
      return Optional.empty();
    }
    Constraint constraint = call.constraint();
    if (!version.has(Feature.MEMORY_IN_RESULT) && isAboutMemory(constraint, language)) {
      return Optional.of(new Use(Feature.MEMORY_IN_RESULT));
    }
    if (!version.has(Feature.ANY_RESULT_CONSTRAINT) && !isComparison(constraint, language)) {
      return Optional.of(new Use(Feature.ANY_RESULT_CONSTRAINT, constraint.text(language)));
    }
    return Optional.empty();
  }

  /** The feature that a waypoint's action is, if 2.0 lacks it. */
  public static Optional<Feature> ofAction(Action action) {
    return action == Action.CYCLE ? Optional.of(Feature.CYCLE) : Optional.empty();
  }

  /** The feature that a claim's type is, if 2.0 lacks it. {@link Extension} has its keywords. */
  public static Optional<Feature> ofType(Claim claim) {
    if (claim instanceof Claim.Contract) {
      return Optional.of(Feature.CONTRACT);
    }
    if (claim instanceof Claim.GhostUpdate) {
      return Optional.of(Feature.GHOSTS);
    }
    if (claim instanceof Claim.Invariant invariant && invariant.type().isTransition()) {
      return Optional.of(Feature.TRANSITION_INVARIANT);
    }
    return Optional.empty();
  }

  /** Whether a violation of a property can be a leak, as one of valid-memsafety can. */
  public static boolean mayLeak(Property property) {
    return property.has(Property.Kind.VALID_MEMTRACK)
        || property.has(Property.Kind.VALID_MEMCLEANUP);
  }

  /** Whether each violation of a witness's property is a leak. */
  public static boolean isOnlyOfLeaks(Metadata metadata) {
    Property property = metadata.property().orElse(null);
    if (property == null || !mayLeak(property)) {
      return false;
    }
    return Set.of(Property.Kind.VALID_MEMTRACK, Property.Kind.VALID_MEMCLEANUP)
        .containsAll(property.kinds());
  }

  private void addViolation(Witness witness) {
    int targets = 0;
    for (Waypoint waypoint : witness.waypoints()) {
      add(ofAction(waypoint.action()));
      if (waypoint instanceof Waypoint.Target) {
        targets++;
      }
      if (targets > 1) {
        add(Feature.SEVERAL_TARGETS);
      }
      Optional<Use> use = ofConstraint(version, waypoint, language);
      if (use.isPresent() && seen.add(use.get().feature())) {
        uses.add(use.get());
      }
    }
    if (witness.hasThreads()) {
      add(Feature.THREADS);
    }
    if (isOnlyOfLeaks(witness.metadata())) {
      add(Feature.LEAK);
    }
  }

  private void addProof(Proof proof) {
    if (!proof.predicates().isEmpty()) {
      add(Feature.PREDICATES);
    }
    if (!proof.ghosts().isEmpty()) {
      add(Feature.GHOSTS);
    }
    for (Claim claim : proof.claims()) {
      add(ofType(claim));
      // The calls of predicates need no search: they came with their definitions.
      add(Extension.of(claim, language, Set.of()).inClaim());
    }
  }

  private void add(Optional<Feature> feature) {
    if (feature.isPresent()) {
      add(feature.get());
    }
  }

  private void add(Feature feature) {
    if (!version.has(feature) && seen.add(feature)) {
      uses.add(new Use(feature));
    }
  }

  private static boolean isAboutMemory(Constraint constraint, Language language) {
    return constraint instanceof Constraint.Expression expression
        && Extension.of(expression.source(), language, Set.of()) == Extension.MEMORY;
  }

  /** Whether it is like {@code \result == 1}. A NaN equals no constant. */
  private static boolean isComparison(Constraint constraint, Language language) {
    if (constraint instanceof Constraint.Result result) {
      return !Double.isNaN(result.value().doubleValue());
    }
    try {
      return Expressions.parse(constraint.text(language), language).comparesResultWithConstant();
    } catch (InputException e) {
      // No later version would help, and lint says why.
      return true;
    }
  }
}
