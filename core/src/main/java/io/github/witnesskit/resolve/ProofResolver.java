package io.github.witnesskit.resolve;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Claim;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Proof;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.expression.Vocabulary;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.source.Candidates;
import io.github.witnesskit.source.Scope;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Gives the claims of one proof their places. What is wrong is left out, and is an error. */
final class ProofResolver {
  private final Resolver resolver;
  private final Diagnostics diagnostics;
  private final Choices choices;
  private final Sites sites;
  private final Vocabulary vocabulary;
  private final OwnNames own;
  private final List<Proof.Ghost> ghosts = new ArrayList<>();
  private final List<Proof.PredicateDefinition> predicates = new ArrayList<>();
  private final List<Claim> claims = new ArrayList<>();
  private final Map<Location, Claim.GhostUpdate> updates = new LinkedHashMap<>();

  /** The ghosts that lost an update, so that claims about them would no longer hold. */
  private final Set<String> spoiled = new HashSet<>();

  ProofResolver(Resolver resolver, Diagnostics diagnostics) {
    this.resolver = resolver;
    this.diagnostics = diagnostics;
    choices = new Choices(resolver.index(), diagnostics);
    sites = new Sites(resolver.index(), diagnostics);
    own = new OwnNames(resolver);
    vocabulary = new Vocabulary(resolver.language());
  }

  Proof proof(
      List<Map.Entry<Claim, CallSite>> reported,
      List<Proof.Ghost> declared,
      List<Proof.PredicateDefinition> defined) {
    declared.forEach(this::declare);
    defined.forEach(this::define);
    for (Map.Entry<Claim, CallSite> claim : reported) {
      if (claim.getKey() instanceof Claim.GhostUpdate) {
        add(claim.getKey(), claim.getValue());
      }
    }
    // One ghost's updates may read another, so none can be trusted.
    if (!spoiled.isEmpty()) {
      ghosts.forEach(ghost -> spoiled.add(ghost.name()));
      vocabulary.forgetGhosts();
      ghosts.clear();
      updates.clear();
    }
    for (Map.Entry<Claim, CallSite> claim : reported) {
      if (!(claim.getKey() instanceof Claim.GhostUpdate)) {
        add(claim.getKey(), claim.getValue());
      }
    }
    claims.addAll(updates.values());
    return new Proof(claims, ghosts, predicates);
  }

  private void declare(Proof.Ghost ghost) {
    try {
      requireC("ghosts");
      own.take(ghost.name());
      vocabulary.add(ghost, own::global);
      ghosts.add(ghost);
    } catch (InputException e) {
      spoiled.add(ghost.name());
      leaveOut(e, Place.NONE, "all ghosts, and the claims about them, are");
    }
  }

  private void define(Proof.PredicateDefinition predicate) {
    try {
      requireC("predicates");
      own.take(predicate.name());
      vocabulary.add(predicate, own::global);
      List<Place> files =
          resolver.index().sources().files().stream().map(file -> Place.of(file.name())).toList();
      predicates.add(
          new Proof.PredicateDefinition(
              predicate.name(), predicate.parameters(), predicate.definition(), files));
    } catch (InputException e) {
      leaveOut(e, Place.NONE, "the predicate " + predicate.name() + " is");
    }
  }

  private void add(Claim claim, CallSite site) {
    try {
      Claim placed = placed(claim, site);
      if (placed instanceof Claim.GhostUpdate update) {
        updates.merge(update.location(), update, ProofResolver::joined);
      } else {
        claims.add(placed);
      }
    } catch (InputException e) {
      if (claim instanceof Claim.GhostUpdate update) {
        update.updates().forEach(value -> spoiled.add(value.variable()));
        leaveOut(e, site.place(), "all ghosts, and the claims about them, are");
      } else {
        leaveOut(e, site.place(), "the claim is");
      }
    }
  }

  private Claim placed(Claim claim, CallSite site) throws InputException {
    Candidates<?> candidates;
    String kind;
    if (claim instanceof Claim.Invariant invariant && invariant.type().isTransition()) {
      requireC("transition invariants");
    }
    if (claim instanceof Claim.Contract) {
      candidates = sites.functions(site);
      kind = "function";
    } else if (claim instanceof Claim.Invariant invariant && invariant.type().isAtLoop()) {
      candidates = sites.loops(site);
      kind = "loop";
    } else {
      candidates = sites.statements(site, claim instanceof Claim.GhostUpdate);
      kind = "statement";
    }
    Function<String, Scope.Meaning> names = Choices.namesAt(candidates);
    if (candidates.constructs().size() == 1) {
      vocabulary.checkResult(claim, candidates.constructs().get(0));
    }
    vocabulary.check(
        claim,
        spoiled.isEmpty()
            ? names
            : name -> spoiled.contains(name) ? Scope.Meaning.UNDECLARED : names.apply(name));
    return claim.at(choices.anchor(candidates, site, kind));
  }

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
