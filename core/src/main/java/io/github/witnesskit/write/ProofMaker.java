package io.github.witnesskit.write;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Claim;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Proof;
import io.github.witnesskit.ReportedProof;
import io.github.witnesskit.ReportedProof.ClaimAt;
import io.github.witnesskit.ReportedProof.GhostVariable;
import io.github.witnesskit.ReportedProof.NamedPredicate;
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

  Proof make(ReportedProof proof) {
    spoiled.addAll(proof.lostGhosts());
    proof.parts(GhostVariable.class).forEach(this::addGhost);
    proof.parts(NamedPredicate.class).forEach(this::addPredicate);
    List<ClaimAt> reportedClaims = proof.parts(ClaimAt.class);
    for (ClaimAt reported : reportedClaims) {
      if (reported.claim() instanceof Claim.GhostUpdate update) {
        addUpdate(update, reported);
      }
    }
    if (!spoiled.isEmpty()) {
      dropAllGhosts();
    }
    for (ClaimAt reported : reportedClaims) {
      if (!(reported.claim() instanceof Claim.GhostUpdate)) {
        addClaim(reported);
      }
    }
    claims.addAll(updates.values());
    return new Proof(claims, ghosts, predicates);
  }

  private void addGhost(GhostVariable declared) {
    Proof.Ghost ghost = declared.ghost();
    try {
      requireC("ghosts");
      lint.admit(ghost);
      ghosts.add(ghost);
    } catch (InputException e) {
      spoiled.add(ghost.name());
      leaveOut(e, declared.origin(), ALL_GHOSTS);
    }
  }

  private void addPredicate(NamedPredicate defined) {
    Proof.PredicateDefinition reported = defined.predicate();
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
      leaveOut(e, defined.origin(), "the predicate " + predicate.name() + " is");
    }
  }

  /** The updates of one statement become one, as they are atomic. */
  private void addUpdate(Claim.GhostUpdate values, ClaimAt reported) {
    try {
      Claim.GhostUpdate update = (Claim.GhostUpdate) resolveAndLint(values, reported.site());
      updates.merge(update.location(), update, ProofMaker::joined);
    } catch (InputException e) {
      values.updates().forEach(value -> spoiled.add(value.variable()));
      leaveOut(e, placeOf(reported), ALL_GHOSTS);
    }
  }

  /** One ghost's updates may read another, so if one is spoiled, none can be trusted. */
  private void dropAllGhosts() {
    ghosts.forEach(ghost -> spoiled.add(ghost.name()));
    lint.forgetGhosts();
    ghosts.clear();
    updates.clear();
  }

  private void addClaim(ClaimAt reported) {
    Claim claim = reported.claim();
    try {
      if (claim instanceof Claim.Invariant invariant && invariant.type().isTransition()) {
        requireC("transition invariants");
      }
      claims.add(resolveAndLint(claim, reported.site()));
    } catch (InputException e) {
      String site = hasOrigin(reported) ? " at " + reported.site().place() : "";
      leaveOut(e, placeOf(reported), "the claim" + site + " is");
    }
  }

  /** Where to mend a claim: at its line of the event file, if it has one. */
  private static Place placeOf(ClaimAt reported) {
    return hasOrigin(reported) ? reported.origin() : reported.site().place();
  }

  private static boolean hasOrigin(ClaimAt reported) {
    return !reported.origin().file().isEmpty();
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
