package io.github.witnesskit.replay.jvm.probe;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.replay.jvm.compile.Javac;
import io.github.witnesskit.replay.jvm.copy.Patch;
import io.github.witnesskit.replay.run.Probe;
import io.github.witnesskit.replay.run.Script.Check;
import java.util.List;
import java.util.Map;

/**
 * Writes the probes of one source. A probe is a call of {@code Hooks} that tells the child JVM
 * where the run is, and evaluates the witness's conditions there. For an assumption {@code x > 0}
 * before a statement, as probe 7:
 *
 * <pre>{@code
 * before: y = f(x);
 * after:  visit(isSpent(7) || close(open(7) & (asks(0) && is(x > 0)))); y = f(x);
 * }</pre>
 *
 * <p>{@code isSpent} skips a probe that the rest of the script does not watch. {@code open} begins
 * the visit. {@code asks} says whether the script needs condition 0 just now, and {@code is}
 * reports its value. Then {@code close} applies the script's rules, which may end the run.
 *
 * <p>The samples in this package write {@code VISIT} for that whole expression. They leave out
 * {@code Hooks.}, and add spaces.
 */
public final class ProbePatches {
  private final TypedUnit unit;
  private final Map<Check, String> unobservable;

  /**
   * For one file of a compilation that has its types.
   *
   * @param unobservable the checks to leave out, and why; it gets those that do not fit
   */
  public ProbePatches(Javac originals, int file, Map<Check, String> unobservable) {
    unit = new TypedUnit(originals, file);
    this.unobservable = unobservable;
  }

  /** None if the probe does not fit, which is then noted. */
  public List<Patch> of(int number, Probe probe) {
    ProbeCode code = new ProbeCode(number, probe, unit, unobservable);
    try {
      switch (probe.kind()) {
        case BEFORE, AFTER -> new StatementProbes(code).place();
        case BRANCH, LOOP -> new BranchProbes(code).place();
        case ENTER, RETURN -> new CallProbes(code).place();
        case REQUIRES, ENSURES -> new ContractProbes(code).place();
        case UPDATE, UNSEEN_INPUT -> throw new ProbeCode.Misfit("for a ghost into a Java program");
      }
      return code.at.list();
    } catch (ProbeCode.Misfit e) {
      unobservable.put(new Check(number, Check.ALWAYS), requireNonNull(e.getMessage()));
      return List.of();
    }
  }
}
