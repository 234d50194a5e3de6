package io.github.witnesskit;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.Diagnostic.Place;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The content of a correctness witness: its claims, and the names that they may use. Immutable.
 *
 * <pre>{@code
 * Proof proof = witness.proof().orElseThrow();
 * for (Proof.Ghost ghost : proof.ghosts()) {
 *   System.out.println(ghost.type() + " " + ghost.name() + " = " + ghost.initial());
 * }
 * for (Proof.PredicateDefinition predicate : proof.predicates()) {
 *   System.out.println(predicate.name() + ": " + predicate.definition());
 * }
 * }</pre>
 */
public final class Proof {
  /**
   * A global variable that only the witness has.
   *
   * @param type a C type, such as {@code unsigned int}
   * @param initial the expression that it starts with
   */
  public record Ghost(String name, String type, String initial) {
    public Ghost {
      Checks.identifier(name);
      Checks.type(type);
      requireNonNull(initial);
    }
  }

  /**
   * A named expression that invariants can call.
   *
   * @param places where it applies; a place without a line is a whole file
   */
  public record PredicateDefinition(
      String name, List<Parameter> parameters, String definition, List<Place> places) {
    public PredicateDefinition {
      Checks.identifier(name);
      parameters = List.copyOf(parameters);
      requireNonNull(definition);
      places = List.copyOf(places);
    }
  }

  /** A parameter of a predicate, with its C type. */
  public record Parameter(String name, String type) {
    public Parameter {
      Checks.identifier(name);
      Checks.type(type);
    }
  }

  private final List<Claim> claims;
  private final List<Ghost> ghosts;
  private final List<PredicateDefinition> predicates;

  public Proof(
      List<? extends Claim> claims, List<Ghost> ghosts, List<PredicateDefinition> predicates) {
    List<Claim> ordered = new ArrayList<>(claims);
    ordered.sort(Comparator.comparing(claim -> claim instanceof Claim.GhostUpdate));
    this.claims = List.copyOf(ordered);
    this.ghosts = List.copyOf(ghosts);
    this.predicates = List.copyOf(predicates);
  }

  /** The invariants and contracts in their order, and then the ghost updates in theirs. */
  public List<Claim> claims() {
    return claims;
  }

  public List<Ghost> ghosts() {
    return ghosts;
  }

  public List<PredicateDefinition> predicates() {
    return predicates;
  }

  private List<Object> parts() {
    return List.of(claims, ghosts, predicates);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Proof that && parts().equals(that.parts());
  }

  @Override
  public int hashCode() {
    return parts().hashCode();
  }

  @Override
  public String toString() {
    return "Proof" + parts();
  }
}
