package io.github.witnesskit.resolve;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Claim;
import io.github.witnesskit.InputException;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.task.Candidates;

/** Finds the places of the claims of one proof. Lint says whether they are right there. */
public final class ProofResolver {
  /**
   * A claim at the place of its site.
   *
   * @param candidates the constructs that the site can mean
   * @param kind what they are, for messages
   */
  public record Placed(Claim claim, Candidates<?> candidates, String kind) {
    /** Whether a name is unknown just before the claim's construct. */
    public boolean isUndeclared(String name) {
      return Choices.namesAt(candidates).apply(name) == Meaning.UNDECLARED;
    }
  }

  private final Sites sites;
  private final Choices choices;

  public ProofResolver(Resolver resolver, Diagnostics diagnostics) {
    sites = new Sites(resolver.index(), diagnostics);
    choices = new Choices(resolver.index(), diagnostics);
  }

  /**
   * Gives a claim the location of a site, in place of its own.
   *
   * @throws InputException if no construct that suits the claim is there
   */
  public Placed place(Claim claim, CallSite site) throws InputException {
    if (claim instanceof Claim.Contract) {
      return place(claim, site, sites.functions(site), "function");
    }
    if (claim instanceof Claim.GhostUpdate) {
      return place(claim, site, sites.statementsOrClauses(site), "statement");
    }
    if (claim instanceof Claim.Invariant invariant && invariant.type().isAtLoop()) {
      return place(claim, site, sites.loops(site), "loop");
    }
    return place(claim, site, sites.statements(site), "statement");
  }

  /** Says why a claim has no column, if it has none. Call it for a claim that is kept. */
  public void warnIfInexact(Placed placed) {
    choices.warnIfInexact(placed.claim().location(), placed.candidates(), placed.kind());
  }

  private Placed place(Claim claim, CallSite site, Candidates<?> candidates, String kind)
      throws InputException {
    return new Placed(claim.at(choices.locate(candidates, site, kind)), candidates, kind);
  }
}
