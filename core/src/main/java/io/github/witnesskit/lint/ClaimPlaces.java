package io.github.witnesskit.lint;

import io.github.witnesskit.Claim;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.expression.Expressions;
import io.github.witnesskit.expression.Vocabulary;
import io.github.witnesskit.format.FieldPlaces;
import io.github.witnesskit.format.FieldPlaces.Field;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.resolve.PlaceWords;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Scope.Meaning;
import java.util.function.Function;

/** The rules for the locations of a correctness witness. */
final class ClaimPlaces {
  private ClaimPlaces() {}

  /** Returns what names mean at the claim's place. */
  static Function<String, Meaning> check(
      Program program, Claim claim, FieldPlaces places, Diagnostics findings) {
    Location at = claim.location();
    PlaceRules place = new PlaceRules(program, at, places, findings);
    try {
      if (place.existing().isEmpty()) {
        return Expressions.ANY_NAME;
      }
      Construct meant = program.resolver().constructOf(claim).orElse(null);
      if (meant == null) {
        place.wrong(
            PlaceWords.of(claim),
            line ->
                program.resolver().suitableFor(claim.at(Location.of(at.file(), line))).stream()
                    .map(Construct::anchor)
                    .toList());
        return Expressions.ANY_NAME;
      }
      place.checkFunction(meant);
      if (claim instanceof Claim.Invariant) {
        place.checkInBlock(meant);
      }
      try {
        new Vocabulary(program.resolver().language()).checkResult(claim, meant);
      } catch (InputException e) {
        findings.error(e.diagnostic().kind(), places.of(Field.ENSURES), e.diagnostic().message());
      }
      if (claim instanceof Claim.GhostUpdate && meant instanceof Construct.Statement statement) {
        return program.names().after(statement); // At int x = 1; a ghost may get the value of x.
      }
      return meant.scope()::meaningOf;
    } catch (InputException e) {
      PlaceRules.unchecked(e, findings);
      return Expressions.ANY_NAME;
    }
  }

  /** Where a predicate applies must exist. Takes that place, and its line in the witness. */
  static void check(Program program, Place applies, Place place, Diagnostics findings) {
    int line = Math.max(applies.line(), 1);
    Location at =
        applies.column() > 0
            ? Location.of(applies.file(), line, applies.column())
            : Location.of(applies.file(), line);
    try {
      new PlaceRules(program, at, FieldPlaces.at(place), findings).existing();
    } catch (InputException e) {
      PlaceRules.unchecked(e, findings);
    }
  }
}
