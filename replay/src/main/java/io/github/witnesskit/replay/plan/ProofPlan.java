package io.github.witnesskit.replay.plan;

import io.github.witnesskit.Claim;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Proof;
import io.github.witnesskit.Witness;
import io.github.witnesskit.replay.run.Probe;
import io.github.witnesskit.replay.run.Probe.Kind;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.resolve.PlaceWords;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.SourceLine;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The probes and checks for the claims of a correctness witness. The loop invariant {@code i <= n}
 * becomes that condition at a {@link Kind#LOOP} probe, which must hold each time that a run is
 * there.
 */
public final class ProofPlan {
  /**
   * What one claim says: an invariant, or one part of a contract.
   *
   * @param index that of the claim in its proof
   */
  public record Clause(int index, String expression, Location location, Kind moment) {}

  private final Probes probes;
  private final Map<Clause, Check> planned = new LinkedHashMap<>();

  /** Those that got no check, each with the cause. */
  private final Map<Clause, String> unplanned = new LinkedHashMap<>();

  private final List<Check> ghostUpdates = new ArrayList<>();

  /**
   * Plans a witness that has a proof.
   *
   * @throws Settled if a claim is at no possible place
   */
  public ProofPlan(Witness witness, Resolver resolver) throws Settled, InputException {
    Proof proof = witness.proof().orElseThrow();
    Set<String> predicates =
        proof.predicates().stream()
            .map(Proof.PredicateDefinition::name)
            .collect(Collectors.toSet());
    probes = new Probes(witness.metadata().language(), Probe.Role.CLAIMS, predicates);
    WitnessLines lines = new WitnessLines(resolver, witness.metadata());
    for (int index = 0; index < proof.claims().size(); index++) {
      Claim written = proof.claims().get(index);
      Claim claim = written.at(lines.inTask(written.location()));
      try {
        add(claim, index, placeOf(claim, lines, resolver));
      } catch (Settled settled) {
        if (settled.isRejection() || claim instanceof Claim.GhostUpdate) {
          throw settled.at(index);
        }
        for (Clause clause : clausesOf(claim, index)) {
          unplanned.put(clause, settled.reason());
        }
      }
    }
  }

  public Probes probes() {
    return probes;
  }

  /** The checks of the claims, in their order. Equal claims share one. */
  public Map<Clause, Check> planned() {
    return Collections.unmodifiableMap(planned);
  }

  /** What cannot be checked in a build that cannot observe some checks, each with the cause. */
  public Map<Clause, String> unchecked(Map<Check, String> unobservable) {
    Map<Clause, String> unchecked = new LinkedHashMap<>(unplanned);
    Set<String> unknownGhosts = unknownGhosts(unobservable);
    planned.forEach(
        (clause, check) -> {
          String why = check.whyUnobservable(unobservable);
          if (why != null) {
            unchecked.put(clause, why);
          } else if (!Collections.disjoint(namesIn(check), unknownGhosts)) {
            unchecked.put(clause, "it reads a ghost, and replay cannot make each update");
          }
        });
    return unchecked;
  }

  /** A ghost that misses an update would break claims that hold. */
  private Set<String> unknownGhosts(Map<Check, String> unobservable) {
    Set<String> ghosts = new HashSet<>();
    if (ghostUpdates.stream().anyMatch(update -> update.whyUnobservable(unobservable) != null)) {
      probes.all().forEach(probe -> ghosts.addAll(probe.ghosts()));
    }
    return ghosts;
  }

  private Collection<String> namesIn(Check check) {
    return probes.of(check).conditions().get(check.condition()).names();
  }

  private static Construct placeOf(Claim claim, WitnessLines lines, Resolver resolver)
      throws Settled, InputException {
    SourceLine line = lines.of(claim.location());
    Construct place = resolver.constructOf(claim).orElse(null);
    if (place == null) {
      throw lines.noPlace(claim.location(), line, PlaceWords.of(claim));
    }
    return place;
  }

  private void add(Claim claim, int index, Construct place) throws InputException {
    if (claim instanceof Claim.GhostUpdate update) {
      for (Claim.GhostUpdate.NewValue value : update.updates()) {
        ghostUpdates.add(probes.update(value.variable(), value.expression(), place));
      }
    }
    for (Clause clause : clausesOf(claim, index)) {
      try {
        planned.put(clause, probes.that(clause.expression(), clause.moment(), place));
      } catch (InputException e) {
        unplanned.put(clause, e.diagnostic().message());
      }
    }
  }

  private static List<Clause> clausesOf(Claim claim, int index) {
    Location at = claim.location();
    List<Clause> clauses = new ArrayList<>();
    if (claim instanceof Claim.Invariant invariant) {
      Kind moment = invariant.type().isAtLoop() ? Kind.LOOP : Kind.BEFORE;
      clauses.add(new Clause(index, invariant.expression(), at, moment));
    } else if (claim instanceof Claim.Contract contract) {
      contract
          .requires()
          .ifPresent(text -> clauses.add(new Clause(index, text, at, Kind.REQUIRES)));
      contract.ensures().ifPresent(text -> clauses.add(new Clause(index, text, at, Kind.ENSURES)));
    }
    return clauses;
  }
}
