package io.github.witnesskit.write;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Claim;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Proof;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.lint.ProofRules;
import io.github.witnesskit.resolve.ProofResolver;
import io.github.witnesskit.resolve.Resolver;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Makes one proof of what a verifier reported. Each part is resolved and then linted. One that has
 * no place, or in which lint finds an error, is left out with that error.
 */
final class ProofMaker {
  private static final String ALL_GHOSTS = "all ghosts, and the claims about them, are";

  private final Resolver resolver;
  private final ProofResolver places;
  private final ProofRules lint;
  private final Diagnostics diagnostics;
  private final List<Proof.Ghost> ghosts = new ArrayList<>();
  private final List<Proof.PredicateDefinition> predicates = new ArrayList<>();
  private final List<Claim> claims = new ArrayList<>();
  private final Map<Location, Claim.GhostUpdate> updates = new LinkedHashMap<>();

  /**
   * The ghosts that lost their declaration or an update, so that claims about them would not hold.
   */
  private final Set<String> spoiled = new HashSet<>();

  ProofMaker(Resolver resolver, Diagnostics diagnostics) {
    this.resolver = resolver;
    this.diagnostics = diagnostics;
    places = new ProofResolver(resolver, diagnostics);
    lint = ProofRules.forNewProof(resolver);
  }

  Proof make(Draft.OfProof draft) {
    draft.ghosts().forEach(this::addGhost);
    draft.predicates().forEach(this::addPredicate);
    for (Map.Entry<Claim, CallSite> reported : draft.claims()) {
      if (reported.getKey() instanceof Claim.GhostUpdate update) {
        addUpdate(update, reported.getValue());
      }
    }
    if (!spoiled.isEmpty()) {
      dropAllGhosts();
    }
    for (Map.Entry<Claim, CallSite> reported : draft.claims()) {
      if (!(reported.getKey() instanceof Claim.GhostUpdate)) {
        addClaim(reported.getKey(), reported.getValue());
      }
    }
    claims.addAll(updates.values());
    return new Proof(claims, ghosts, predicates);
  }

  private void addGhost(Proof.Ghost ghost) {
    try {
      requireC("ghosts");
      lint.admit(ghost);
      ghosts.add(ghost);
    } catch (InputException e) {
      spoiled.add(ghost.name());
      leaveOut(e, Place.NONE, ALL_GHOSTS);
    }
  }

  private void addPredicate(Proof.PredicateDefinition reported) {
    List<Place> allFiles =
        resolver.index().sources().files().stream().map(file -> Place.of(file.name())).toList();
    Proof.PredicateDefinition predicate =
        new Proof.PredicateDefinition(
            reported.name(), reported.parameters(), reported.definition(), allFiles);
    try {
      requireC("predicates");
      lint.admit(predicate);
      predicates.add(predicate);
    } catch (InputException e) {
      leaveOut(e, Place.NONE, "the predicate " + predicate.name() + " is");
    }
  }

  /** The updates of one statement become one, as they are atomic. */
  private void addUpdate(Claim.GhostUpdate reported, CallSite site) {
    try {
      Claim.GhostUpdate update = (Claim.GhostUpdate) resolveAndLint(reported, site);
      updates.merge(update.location(), update, ProofMaker::joined);
    } catch (InputException e) {
      reported.updates().forEach(value -> spoiled.add(value.variable()));
      leaveOut(e, site.place(), ALL_GHOSTS);
    }
  }

  /** One ghost's updates may read another, so if one is spoiled, none can be trusted. */
  private void dropAllGhosts() {
    ghosts.forEach(ghost -> spoiled.add(ghost.name()));
    lint.forgetGhosts();
    ghosts.clear();
    updates.clear();
  }

  private void addClaim(Claim claim, CallSite site) {
    try {
      if (claim instanceof Claim.Invariant invariant && invariant.type().isTransition()) {
        requireC("transition invariants");
      }
      claims.add(resolveAndLint(claim, site));
    } catch (InputException e) {
      leaveOut(e, site.place(), "the claim is");
    }
  }

  private Claim resolveAndLint(Claim claim, CallSite site) throws InputException {
    ProofResolver.Placed placed = places.place(claim, site);
    lint.admit(placed.claim(), name -> spoiled.contains(name) || placed.isUndeclared(name));
    places.warnIfInexact(placed);
    return placed.claim();
  }

  /** Lint only warns of these in a Java witness that was read, but none is ever written. */
  private void requireC(String what) throws InputException {
    if (resolver.language() != Language.C) {
      throw new InputException(
          Code.INEXPRESSIBLE, Place.NONE, "the format has " + what + " only for C");
    }
  }

  private void leaveOut(InputException cause, Place place, String what) {
    diagnostics.error(
        cause.diagnostic().kind(), place, cause.diagnostic().message() + "; " + what + " left out");
  }

  private static Claim.GhostUpdate joined(Claim.GhostUpdate first, Claim.GhostUpdate second) {
    return new Claim.GhostUpdate(
        first.location(),
        Stream.concat(first.updates().stream(), second.updates().stream()).toList());
  }
}
