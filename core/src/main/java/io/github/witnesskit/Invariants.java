package io.github.witnesskit;

import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.write.Draft;
import io.github.witnesskit.write.WitnessMaker;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * Collects what a verifier proved, finds its places in the task's sources, and writes the
 * correctness witness.
 *
 * <pre>{@code
 * Report report = Invariants.of(task)
 *     .loop("0 <= i && i <= n", CallSite.inFile("sum.c", 7))
 *     .writeTo(Path.of("output"));
 * }</pre>
 *
 * <p>A site may be any character of its construct, or its line. An instance serves one witness and
 * one thread at a time. A claim whose expression or place is wrong is left out, and is an error in
 * the report; only {@link #build} throws for it. Misuse throws at once: a null, or a name that is
 * no identifier.
 */
public final class Invariants {
  /** Stands in for a claim's location until its site is resolved. */
  private static final Location UNKNOWN = Location.ANYWHERE;

  private final WitnessMaker maker;

  private final List<ReportedProof.Part> parts = new ArrayList<>();
  private final Set<String> lostGhosts = new HashSet<>();
  private final List<Diagnostic> inherited = new ArrayList<>();
  private Optional<Producer> producer = Optional.empty();

  private Invariants(Task task) {
    maker = new WitnessMaker(task);
  }

  public static Invariants of(Task task) {
    return new Invariants(task);
  }

  /** The expression holds just before each test of a loop's condition. */
  public Invariants loop(String expression, CallSite site, String... labels) {
    return invariant(Claim.Invariant.Type.LOOP, expression, site, labels);
  }

  /** The expression holds each time just before a statement. */
  public Invariants location(String expression, CallSite site, String... labels) {
    return invariant(Claim.Invariant.Type.LOCATION, expression, site, labels);
  }

  /** C: the expression relates each test of a loop to the earlier ones: {@code \at(x, AnyPrev)}. */
  public Invariants loopTransition(String expression, CallSite site, String... labels) {
    return invariant(Claim.Invariant.Type.LOOP_TRANSITION, expression, site, labels);
  }

  /** C: the same for the visits of a statement. */
  public Invariants locationTransition(String expression, CallSite site, String... labels) {
    return invariant(Claim.Invariant.Type.LOCATION_TRANSITION, expression, site, labels);
  }

  /**
   * What holds before a function's body, and what after it. One of the two may be empty.
   *
   * @param ensures may use {@code \result} and {@code \at(x, Pre)}
   */
  public Invariants contract(String requires, String ensures, CallSite site, String... labels) {
    return add(
        new Claim.Contract(
            UNKNOWN,
            Optional.of(requires).filter(text -> !text.isEmpty()),
            Optional.of(ensures).filter(text -> !text.isEmpty()),
            List.of(labels)),
        site);
  }

  /** C: declares a global variable that only the witness has, and that invariants may read. */
  public Invariants ghost(String type, String name, String initial) {
    parts.add(new ReportedProof.GhostVariable(new Proof.Ghost(name, type, initial), Place.NONE));
    return this;
  }

  /** C: a ghost gets a value as control leaves a statement. Those of one statement are atomic. */
  public Invariants update(String ghost, String expression, CallSite site) {
    return add(
        new Claim.GhostUpdate(UNKNOWN, List.of(new Claim.GhostUpdate.NewValue(ghost, expression))),
        site);
  }

  /** C: names an expression over its parameters, which invariants in all files may then call. */
  public Invariants predicate(String name, String definition, Proof.Parameter... parameters) {
    Proof.PredicateDefinition predicate =
        new Proof.PredicateDefinition(name, List.of(parameters), definition, List.of());
    parts.add(new ReportedProof.NamedPredicate(predicate, Place.NONE));
    return this;
  }

  /** Adds all of a proof, such as one that {@link EventFile} read, and takes its producer. */
  public Invariants from(ReportedProof proof) {
    parts.addAll(proof.parts());
    lostGhosts.addAll(proof.lostGhosts());
    inherited.addAll(proof.diagnostics());
    producer = proof.producer();
    return this;
  }

  /** What was added so far, unchecked, for {@link EventFile} to write. */
  public ReportedProof reported() {
    return new ReportedProof(parts, lostGhosts, producer, inherited);
  }

  /** As {@link Witnesses#clock}. */
  public Invariants clock(Clock clock) {
    maker.clock(clock);
    return this;
  }

  /** As {@link Witnesses#uuid}. */
  public Invariants uuid(UUID uuid) {
    maker.uuid(uuid);
    return this;
  }

  /** As {@link Witnesses#onDiagnostic}. */
  public Invariants onDiagnostic(Consumer<Diagnostic> listener) {
    maker.onDiagnostic(listener);
    return this;
  }

  /** As {@link Witnesses#build}. */
  public Witness build() throws InputException {
    return maker.build(draft());
  }

  /** As {@link Witnesses#writeTo(Path)}. Only YAML has correctness witnesses. */
  public Report writeTo(Path directory) {
    return writeTo(directory, InstalledFormats.byDefault());
  }

  /** As {@link Witnesses#writeTo(Path, List)}. */
  public Report writeTo(Path directory, List<? extends WitnessFormat> formats) {
    return maker.write(draft(), directory, formats);
  }

  private Invariants invariant(
      Claim.Invariant.Type type, String expression, CallSite site, String... labels) {
    return add(new Claim.Invariant(type, UNKNOWN, expression, List.of(labels)), site);
  }

  private Invariants add(Claim claim, CallSite site) {
    parts.add(new ReportedProof.ClaimAt(claim, site, Place.NONE));
    return this;
  }

  private Draft draft() {
    return new Draft.OfProof(reported());
  }
}
