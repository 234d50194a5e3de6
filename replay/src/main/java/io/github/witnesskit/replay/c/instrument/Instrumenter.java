package io.github.witnesskit.replay.c.instrument;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.replay.c.expansion.Expansion;
import io.github.witnesskit.replay.c.expansion.Expansion.Aside;
import io.github.witnesskit.replay.c.runtime.RuntimeLibrary;
import io.github.witnesskit.replay.c.runtime.Tables;
import io.github.witnesskit.replay.run.Instrumentation;
import io.github.witnesskit.replay.run.Instrumentation.Purpose;
import io.github.witnesskit.replay.run.Probe;
import io.github.witnesskit.replay.run.Probe.Kind;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.text.Printable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Adds to a preprocessed program the calls that tell the runtime what it does.
 *
 * <p>Say a witness assumes {@code x > 0} before {@code y = x;}. The plan has made that condition 0
 * of probe 3, and the statement becomes:
 *
 * <pre>{@code
 * ({
 *   __wk_visit(3, 0, 0);                   // this thread is at probe 3
 *   for (int __wk_asked; (__wk_asked = __wk_next()) >= 0;) // the condition that a guard needs now
 *     if (!__wk_setjmp(__wk_evaluate()))   // a fault in the condition jumps back here
 *       switch (__wk_asked) {
 *         case 0: { __wk_answer(!!(x > 0)); } break;
 *       }
 *   (void) 0;
 * });
 * __wk_step(12); y = x;                    // the run is at place 12
 * }</pre>
 *
 * <p>So the compiler evaluates a condition, in the scope of its place. The runtime's {@code
 * monitor.c} has the script: it says which conditions it needs, and then moves to the next segment
 * or ends the run.
 *
 * <p>{@link Conditions} takes the witness's expressions through the preprocessor. {@link
 * ProbePlaces} finds where each probe goes, and {@link Visits} writes its code. {@link Tracking}
 * adds what each build needs, such as {@code __wk_step}. All of them write to {@link Insertions}.
 * {@link StandIns} defines the nondet functions. The samples in this package leave out the {@link
 * Tags}, and write {@code VISIT} for the whole {@code ({ ... })} above.
 */
public final class Instrumenter {
  /**
   * An instrumented program.
   *
   * @param sources the new text of each unit
   * @param tables what the numbers of places and reasons in that text mean
   */
  public record Result(List<String> sources, Tables tables) {}

  /** How much is left out so far. It only grows, so each loop that waits for it to settle ends. */
  private record LeftOut(int checks, boolean proofNames) {
    boolean isMoreThan(LeftOut earlier) {
      return checks != earlier.checks || proofNames != earlier.proofNames;
    }
  }

  private final List<Probe> probes;
  private final Property property;
  private final DataModel model;
  private final Conditions conditions;
  private final ProofNames proof;

  /**
   * Whether the compiler has refused what {@link Lifetimes} adds, as for a {@code register}
   * variable.
   */
  private boolean lifetimesAreRefused;

  /** Takes the files that are compiled, and not only included. */
  public Instrumenter(Instrumentation request, List<SourceFile> units) throws InputException {
    probes = request.probes();
    property = request.property().orElseThrow();
    model = request.dataModel().orElseThrow();
    conditions = new Conditions(request);
    proof = new ProofNames(request.proof(), conditions, units);
  }

  /** The witness's texts that the preprocessor must expand within a file. */
  public List<Aside> asidesIn(SourceFile file) {
    return conditions.asidesIn(file);
  }

  /** The checks that are left out, each with the reason. */
  public Map<Check, String> unobservable() {
    return Map.copyOf(conditions.unobservable);
  }

  /** Instruments the units. It starts again whenever it has found more that it must leave out. */
  public Result instrument(List<Expansion> units, OutsideNames outside, Purpose purpose)
      throws IOException {
    while (true) {
      LeftOut before = leftOut();
      Result result = attempt(units, outside, purpose);
      if (!leftOut().isMoreThan(before)) {
        return result;
      }
    }
  }

  /** Leaves out from now on what the compiler's errors are about. False if that is nothing new. */
  public boolean leaveOutRefused(List<String> messages) {
    LeftOut before = leftOut();
    for (String message : messages) {
      Tags.errorIn(message).ifPresent(this::leaveOut);
    }
    return leftOut().isMoreThan(before);
  }

  /** The last resort for errors that name no check. False if there is nothing to leave out. */
  public boolean leaveOutLifetimes() {
    boolean wereTried = triesLifetimes();
    lifetimesAreRefused = true;
    return wereTried;
  }

  private boolean triesLifetimes() {
    return property.has(Property.Kind.VALID_MEMTRACK) && !lifetimesAreRefused;
  }

  private void leaveOut(Tags.TaggedError error) {
    String reason = "the compiler says: " + Printable.excerpt(error.text());
    if (error.check().probe() == ProofNames.TAG) {
      proof.failure = reason;
    } else {
      conditions.unobservable.putIfAbsent(error.check(), reason);
    }
  }

  private LeftOut leftOut() {
    return new LeftOut(conditions.unobservable.size(), proof.failure != null);
  }

  private Result attempt(List<Expansion> units, OutsideNames outside, Purpose purpose)
      throws IOException {
    Tables tables = new Tables();
    List<String> sources = new ArrayList<>();
    Set<Integer> placed = new HashSet<>();
    boolean followsLifetimes =
        triesLifetimes() && units.stream().noneMatch(unit -> unit.scopes().hasCleanup());
    for (Expansion unit : units) {
      Insertions insertions = new Insertions(unit);
      Optional<Lifetimes> lifetimes =
          followsLifetimes
              ? Optional.of(new Lifetimes(unit, insertions, tables))
              : Optional.empty();
      new Tracking(unit, insertions, tables, outside, property, model, purpose).insert(lifetimes);
      GnuExtensions.insert(unit, insertions, outside);
      Visits visits = new Visits(unit, insertions, tables, conditions, proof, probes, purpose);
      placed.addAll(new ProbePlaces(unit, insertions, conditions, visits, probes).insert());
      boolean isFirstUnit = sources.isEmpty();
      String head = RuntimeLibrary.header() + Assumes.TESTS;
      if (isFirstUnit && property.has(Property.Kind.VALID_MEMTRACK)) {
        head += followsLifetimes ? Lifetimes.STATICS : Lifetimes.blindFromStart(tables);
      }
      String source = head + Tags.END + insertions.apply();
      if (isFirstUnit) {

        source += StandIns.definitions(outside, property, model, tables) + proof.definitions(unit);
      }
      sources.add(source);
    }
    for (int i = 0; i < probes.size(); i++) {
      leaveOutIfBlind(i, placed, outside);
    }
    return new Result(sources, tables);
  }

  /**
   * Leaves out a probe that found no place, as within {@code #if 0}, or cannot work at its place.
   */
  private void leaveOutIfBlind(int number, Set<Integer> placed, OutsideNames outside) {
    Probe probe = probes.get(number);
    Check whole = new Check(number, Check.ALWAYS);
    boolean needsPlace = probe.kind() != Kind.UNSEEN_INPUT;
    if (needsPlace && !placed.contains(number)) {
      conditions.unobservable.putIfAbsent(
          whole, "the preprocessor leaves nothing of its kind there");
    }
    if (probe.kind() == Kind.RETURN && takesNoGivenValue(probe, outside)) {
      conditions.unobservable.putIfAbsent(
          whole, "the program defines the function, or the task does not show its type");
    }
    boolean losesUpdate = probe.kind() == Kind.UPDATE && !conditions.isObservable(whole);
    if (losesUpdate && proof.failure == null) {
      proof.failure = "a ghost is not updated" + Tables.describe(Optional.of(probe.line()));
    }
  }

  /** As at a call of a {@code __VERIFIER_nondet_int} to which the program gives a body. */
  private boolean takesNoGivenValue(Probe probe, OutsideNames outside) {
    if (!(probe.construct().orElse(null) instanceof Construct.Call call)) {
      return false;
    }
    return call.nondetType().isPresent() && !outside.returnsWhatIsGiven(call, model);
  }
}
