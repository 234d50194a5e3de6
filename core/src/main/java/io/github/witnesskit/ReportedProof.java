package io.github.witnesskit;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.Diagnostic.Place;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A proof as a verifier reported it, not yet located in the sources or checked. {@link Invariants}
 * makes the witness of it. Immutable.
 *
 * <pre>{@code
 * ReportedProof proof = EventFile.readProof(Path.of("events.jsonl"));
 * Invariants.of(task).from(proof).writeTo(Path.of("output"));
 * }</pre>
 */
@SuppressWarnings("InvalidBlockTag") // Error Prone takes @hidden on a method for a mistake.
public final class ReportedProof implements Evidence {
  /**
   * A claim, or a name that claims may use.
   *
   * @hidden for witnesskit's own modules
   */
  public sealed interface Part {
    /** The line of the event file that states it, or else {@link Place#NONE}. */
    Place origin();
  }

  /**
   * A claim, whose own location is ignored in favour of the site.
   *
   * @hidden for witnesskit's own modules
   */
  public record ClaimAt(Claim claim, CallSite site, Place origin) implements Part {
    public ClaimAt {
      requireNonNull(claim);
      requireNonNull(site);
      requireNonNull(origin);
    }
  }

  /**
   * The declaration of a ghost variable.
   *
   * @hidden for witnesskit's own modules
   */
  public record GhostVariable(Proof.Ghost ghost, Place origin) implements Part {
    public GhostVariable {
      requireNonNull(ghost);
      requireNonNull(origin);
    }
  }

  /**
   * The definition of a predicate. It applies in all files, so its own places are ignored.
   *
   * @hidden for witnesskit's own modules
   */
  public record NamedPredicate(Proof.PredicateDefinition predicate, Place origin) implements Part {
    public NamedPredicate {
      requireNonNull(predicate);
      requireNonNull(origin);
    }
  }

  private final List<Part> parts;
  private final Set<String> lostGhosts;
  private final Optional<Producer> producer;
  private final List<Diagnostic> diagnostics;

  /**
   * A proof of these parts.
   *
   * @hidden for witnesskit's own modules
   */
  public ReportedProof(
      List<? extends Part> parts,
      Set<String> lostGhosts,
      Optional<Producer> producer,
      List<Diagnostic> diagnostics) {
    this.parts = List.copyOf(parts);
    this.lostGhosts = Set.copyOf(lostGhosts);
    this.producer = requireNonNull(producer);
    this.diagnostics = List.copyOf(diagnostics);
  }

  /**
   * In the order in which they were reported.
   *
   * @hidden for witnesskit's own modules
   */
  public List<Part> parts() {
    return parts;
  }

  /**
   * The parts of one type.
   *
   * @hidden for witnesskit's own modules
   */
  public <T extends Part> List<T> parts(Class<T> type) {
    return parts.stream().filter(type::isInstance).map(type::cast).toList();
  }

  /**
   * The ghosts that the reader had to leave out. No claim about one of them is written.
   *
   * @hidden for witnesskit's own modules
   */
  public Set<String> lostGhosts() {
    return lostGhosts;
  }

  @Override
  public Optional<Producer> producer() {
    return producer;
  }

  @Override
  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }
}
