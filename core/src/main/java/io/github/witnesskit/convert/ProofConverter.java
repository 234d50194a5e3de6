package io.github.witnesskit.convert;

import io.github.witnesskit.Claim;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Proof;
import io.github.witnesskit.resolve.Locations;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.Construct;
import java.util.ArrayList;
import java.util.List;

/** Gives the claims of a proof that was read their columns, and the task's names for its files. */
final class ProofConverter {
  private final Resolver resolver;

  ProofConverter(Resolver resolver) {
    this.resolver = resolver;
  }

  Proof convert(Proof proof) throws InputException {
    List<Claim> claims = new ArrayList<>(proof.claims().size());
    for (Claim claim : proof.claims()) {
      resolver.requireLine(claim.location());
      Construct meant =
          resolver.constructOf(claim).orElseThrow(() -> Refusals.wrongPlace(claim.location()));
      claims.add(claim.at(Locations.of(meant)));
    }
    List<Proof.PredicateDefinition> predicates = new ArrayList<>();
    for (Proof.PredicateDefinition predicate : proof.predicates()) {
      List<Place> places = new ArrayList<>();
      for (Place place : predicate.places()) {
        String file =
            resolver.requireLine(Location.of(place.file(), Math.max(place.line(), 1))).name();
        places.add(new Place(file, place.line(), place.column()));
      }
      predicates.add(
          new Proof.PredicateDefinition(
              predicate.name(), predicate.parameters(), predicate.definition(), places));
    }
    return new Proof(claims, proof.ghosts(), predicates);
  }
}
