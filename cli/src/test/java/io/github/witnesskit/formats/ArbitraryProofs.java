package io.github.witnesskit.formats;

import io.github.witnesskit.Claim;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Location;
import io.github.witnesskit.Proof;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Witness;
import io.github.witnesskit.testing.Arbitrary;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Seeded correctness witnesses with every kind of part, and hostile text in each. */
final class ArbitraryProofs {
  private final Arbitrary arbitrary;
  private final ArbitraryWitnesses witnesses;

  ArbitraryProofs(long seed) {
    arbitrary = new Arbitrary(seed);
    witnesses = new ArbitraryWitnesses(seed);
  }

  Witness next(Language language) {
    String file = "d" + arbitrary.text() + (language == Language.C ? "a.c" : "Main.java");
    List<Claim> claims = some(8, i -> claim(witnesses.location(file, language)));
    List<Proof.Ghost> ghosts = some(3, i -> new Proof.Ghost("g" + i, "unsigned int", expression()));
    List<Proof.PredicateDefinition> predicates =
        some(
            3,
            i ->
                new Proof.PredicateDefinition(
                    "p" + i,
                    some(3, k -> new Proof.Parameter("a" + k, "struct s *")),
                    expression(),
                    some(4, k -> new Place(file, k, k == 2 ? 7 : 0))));
    return new Witness(witnesses.metadata(file, language), new Proof(claims, ghosts, predicates));
  }

  private Claim claim(Location at) {
    List<String> labels = some(2, i -> "inductive");
    return switch (arbitrary.below(5)) {
      case 0 -> new Claim.Contract(at, Optional.of(expression()), Optional.empty(), labels);
      case 1 ->
          new Claim.Contract(
              at, some(2, i -> expression()).stream().findAny(), Optional.of(expression()), labels);
      case 2 ->
          new Claim.GhostUpdate(
              at, some(3, i -> new Claim.GhostUpdate.NewValue("g" + i, expression())));
      default ->
          new Claim.Invariant(
              arbitrary.oneOf(List.of(Claim.Invariant.Type.values())), at, expression(), labels);
    };
  }

  private String expression() {
    return arbitrary.oneOf(
        List.of("1", "x > 0", "\\at(x, Pre) < x", "\\canAccess(p, 1)", "p0()", arbitrary.text()));
  }

  private <T> List<T> some(int bound, IntFunction<T> item) {
    return IntStream.range(0, arbitrary.below(bound)).mapToObj(item).toList();
  }
}
