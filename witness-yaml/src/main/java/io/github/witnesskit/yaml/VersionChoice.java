package io.github.witnesskit.yaml;

import static io.github.witnesskit.io.Printable.excerpt;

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
import io.github.witnesskit.expression.PureExpression;
import io.github.witnesskit.yaml.YamlFormat.Version;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out which version a witness is written in. */
final class VersionChoice {
  /** The first version that can express something, and what that is. */
  record Need(Version version, String reason) {}

  private Need least = new Need(Version.V2_0, "");

  private VersionChoice() {}

  /**
   * The requested version, or else the default.
   *
   * @throws IllegalArgumentException if it cannot express the witness
   */
  static Version of(Witness witness, @Nullable Version requested) {
    VersionChoice choice = new VersionChoice();
    Metadata metadata = witness.metadata();
    if (witness.proof().isPresent()) {
      choice.ofProof(witness.proof().get(), metadata.language());
    } else {
      choice.ofViolation(witness, requested == Version.V2_0);
    }
    if (metadata.language() == Language.JAVA) {
      choice.need(requested == null ? Version.V2_4 : Version.V2_3, "a Java witness");
    } else if (requested == null) {
      choice.need(usualFor(witness), "");
    }
    Need least = choice.least;
    if (requested != null && requested.isBefore(least.version)) {
      throw new IllegalArgumentException(
          "YAML %s cannot express %s; choose %s or later"
              .formatted(requested, least.reason, least.version));
    }
    return requested == null ? least.version : requested;
  }

  /** Whether each violation of a property is a leak. */
  static boolean isOnlyOfLeaks(Property property) {
    return mayLeak(property)
        && Set.of(Property.Kind.VALID_MEMTRACK, Property.Kind.VALID_MEMCLEANUP)
            .containsAll(property.kinds());
  }

  /**
   * What the constraint of a return needs, if not every version has it.
   *
   * @param for20 whether 2.0 is in question. Only then may the constraint have to be parsed
   */
  static Optional<Need> ofResult(Constraint constraint, Language language, boolean for20) {
    if (constraint instanceof Constraint.Expression expression
        && Extension.of(expression.source(), language, Set.of()) == Extension.MEMORY) {
      return Optional.of(new Need(Version.V2_4, "\\canAccess or \\separated"));
    }
    return for20 && !isComparison(constraint, language)
        ? Optional.of(
            new Need(
                Version.V2_1,
                excerpt(constraint.text(language))
                    + ", which is no comparison of \\result with a constant,"))
        : Optional.empty();
  }

  private static boolean isComparison(Constraint constraint, Language language) {
    if (constraint instanceof Constraint.Result result) {
      return !Double.isNaN(result.value().doubleValue());
    }
    try {
      return PureExpression.parse(constraint.text(language), language).comparesResultWithConstant();
    } catch (InputException e) {
      // No later version would help, and lint says why.
      return true;
    }
  }

  /** The validators of races and leaks expect the version that brought those. */
  private static Version usualFor(Witness witness) {
    Property property = witness.metadata().property().orElse(null);
    if (property == null) {
      return Version.V2_1;
    }
    if (witness.proof().isEmpty()
        && mayLeak(property)
        && witness.target().filter(at -> at.context().isInvalidAccess()).isEmpty()) {
      return Version.V2_3;
    }
    return property.has(Property.Kind.NO_DATA_RACE) ? Version.V2_2 : Version.V2_1;
  }

  private static boolean mayLeak(Property property) {
    return property.has(Property.Kind.VALID_MEMTRACK)
        || property.has(Property.Kind.VALID_MEMCLEANUP);
  }

  private void ofViolation(Witness witness, boolean for20) {
    int targets = 0;
    for (Waypoint waypoint : witness.waypoints()) {
      if (waypoint.action() == Action.CYCLE) {
        need(Version.V2_1, "a cycle");
      }
      if (waypoint instanceof Waypoint.Target && ++targets > 1) {
        need(Version.V2_2, "several targets");
      }
      if (waypoint instanceof Waypoint.FunctionReturn call) {
        Need need = ofResult(call.constraint(), witness.metadata().language(), for20).orElse(least);
        need(need.version, need.reason);
      }
    }
    if (witness.hasThreads()) {
      need(Version.V2_2, "threads");
    }
    Property property = witness.metadata().property().orElse(null);
    if (property != null && isOnlyOfLeaks(property)) {
      need(Version.V2_3, "a leak");
    }
  }

  private void ofProof(Proof proof, Language language) {
    if (!proof.predicates().isEmpty()) {
      need(Version.V2_4, "predicates");
      return;
    }
    if (!proof.ghosts().isEmpty()) {
      need(Version.V2_1, "ghosts");
    }
    for (Claim claim : proof.claims()) {
      if (!(claim instanceof Claim.Invariant invariant)) {
        need(Version.V2_1, claim instanceof Claim.Contract ? "contracts" : "ghosts");
      } else if (invariant.type().isTransition()) {
        need(Version.V2_1, "transition invariants");
      }
      Extension extension = Extension.of(claim, language, Set.of());
      need(extension.since, extension == Extension.MEMORY ? "\\canAccess or \\separated" : "\\at");
    }
  }

  private void need(Version version, String reason) {
    if (least.version.isBefore(version)) {
      least = new Need(version, reason);
    }
  }
}
