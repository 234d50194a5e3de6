package io.github.witnesskit.replay.plan;

import io.github.witnesskit.Claim;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Proof;
import io.github.witnesskit.Witness;
import io.github.witnesskit.replay.run.Probe.Kind;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.resolve.PlaceWords;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.text.Printable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The probes and checks for the claims of a correctness witness. The loop invariant {@code i <= n}
 * becomes that condition at a {@link Kind#LOOP} probe, which must hold each time that a run is
 * there.
 */
public final class ProofPlan {
  private final Probes probes;

  /** Each claim's check, with what to say if it is false. */
  private final Map<Check, String> claims = new LinkedHashMap<>();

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
    probes = new Probes(witness.metadata().language(), predicates);
    WitnessLines lines = new WitnessLines(resolver, witness.metadata());
    for (Claim written : proof.claims()) {
      Claim claim = written.at(lines.inTask(written.location()));
      SourceLine line = lines.of(claim.location());
      Construct place = resolver.constructOf(claim).orElse(null);
      if (place == null) {
        throw lines.noPlace(claim.location(), line, PlaceWords.of(claim));
      }
      add(claim, place);
    }
  }

  public Probes probes() {
    return probes;
  }

  /** How many checks the claims have, be they observable or not. */
  public int size() {
    return claims.size();
  }

  /** What to say of a run in which this check is false; empty if it is no claim's. */
  public Optional<String> faultOf(Check check) {
    return Optional.ofNullable(claims.get(check));
  }

  /** The checks that can be trusted in a build which cannot observe some. */
  public List<Check> checks(Map<Check, String> unobservable) {
    List<Check> checks = new ArrayList<>(claims.keySet());
    checks.removeIf(check -> check.whyUnobservable(unobservable) != null);
    // A ghost that misses an update would break claims that hold.
    if (ghostUpdates.stream().anyMatch(update -> update.whyUnobservable(unobservable) != null)) {
      Set<String> ghosts = new HashSet<>();
      probes.all().forEach(probe -> ghosts.addAll(probe.ghosts()));
      checks.removeIf(check -> !Collections.disjoint(namesIn(check), ghosts));
    }
    return checks;
  }

  private Collection<String> namesIn(Check check) {
    return probes.of(check).conditions().get(check.condition()).names();
  }

  private void add(Claim claim, Construct place) throws InputException {
    if (claim instanceof Claim.Invariant invariant) {
      Kind kind = invariant.type().isAtLoop() ? Kind.LOOP : Kind.BEFORE;
      add(invariant.expression(), kind, place, claim);
    } else if (claim instanceof Claim.Contract contract) {
      if (contract.requires().isPresent()) {
        add(contract.requires().get(), Kind.REQUIRES, place, claim);
      }
      if (contract.ensures().isPresent()) {
        add(contract.ensures().get(), Kind.ENSURES, place, claim);
      }
    } else if (claim instanceof Claim.GhostUpdate update) {
      for (Claim.GhostUpdate.NewValue value : update.updates()) {
        ghostUpdates.add(probes.update(value.variable(), value.expression(), place));
      }
    }
  }

  private void add(String expression, Kind kind, Construct place, Claim claim)
      throws InputException {
    claims.put(
        probes.that(expression, kind, place),
        Printable.excerpt(expression) + " is false at " + claim.location());
  }
}
