package io.github.witnesskit.replay.run;

import io.github.witnesskit.Property;
import io.github.witnesskit.Value;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.SourceLine;
import java.util.List;
import java.util.Optional;

/**
 * What a run did. A run that is cut short still has all that came before.
 *
 * @param inputs each nondet call, in order
 * @param passed for each segment that it passed, the probe at which it did
 * @param survived how often it survived the guards to avoid, in all segments
 * @param failures in order. Only a throwable that the program handles lets a run go on
 * @param ending why it ended
 * @param last the guard's or claim's check at which it ended, if it did at one
 * @param detail the ending in a few words, such as "an assume failed at a.c:7"
 * @param open why another run may differ although its nondet calls return the same, such as "x at
 *     a.c:4 has no initialiser". It is empty only if that is certain not to be so
 * @param output the end of what the program printed, bounded; only a clean run need have it
 * @param observed what its probes saw, for the facts of a verdict
 * @param feedback what guides the search
 */
public record Trace(
    List<InputCall> inputs,
    List<Integer> passed,
    int survived,
    List<Failure> failures,
    Ending ending,
    Optional<Script.Check> last,
    String detail,
    Optional<String> open,
    String output,
    Observed observed,
    Feedback feedback) {

  /** A run without feedback. */
  public Trace(
      List<InputCall> inputs,
      List<Integer> passed,
      int survived,
      List<Failure> failures,
      Ending ending,
      Optional<Script.Check> last,
      String detail,
      Optional<String> open,
      String output,
      Observed observed) {
    this(
        inputs,
        passed,
        survived,
        failures,
        ending,
        last,
        detail,
        open,
        output,
        observed,
        Feedback.NONE);
  }

  public Trace with(Feedback reported) {
    return new Trace(
        inputs, passed, survived, failures, ending, last, detail, open, output, observed, reported);
  }

  /** Why a run ended. */
  public enum Ending {
    /**
     * By itself: it returned, exited, aborted, failed an assume, or died as the property allows.
     */
    FINISHED,
    /** At its last failure. */
    VIOLATED,
    /** It does not match the script. */
    LEFT,
    CLAIM_BROKEN,
    /**
     * It did what C leaves undefined and the property does not forbid, so the rest says nothing.
     */
    UNDEFINED,
    TIMED_OUT,
    /** Another limit, or anything else that is not the program's own doing. */
    CUT
  }

  /**
   * A nondet call.
   *
   * @param line that of its anchor; empty if no line of the task made it
   * @param call empty if the index does not show it
   * @param value what it returned, in its own type; empty if no witness can state that
   * @param given whether the script gave the value, and not the tape
   * @param outside whether it calls no nondet function, but a C function that neither the task nor
   *     the C library defines. That may return any number too
   * @param memory the byte that it gave, if it stands for one of {@code __VERIFIER_nondet_memory}
   */
  public record InputCall(
      Optional<SourceLine> line,
      Optional<Construct.Call> call,
      Optional<Value> value,
      boolean given,
      boolean outside,
      byte memory) {

    /** A call of a nondet function. */
    public InputCall(
        Optional<SourceLine> line,
        Optional<Construct.Call> call,
        Optional<Value> value,
        boolean given) {
      this(line, call, value, given, false, (byte) 0);
    }
  }

  /**
   * A violation of the property.
   *
   * @param at a character of the innermost statement or full expression in the task during which it
   *     happened: for C's error function the start of the call. It has no character if only the
   *     line is known, and is empty if nothing is
   * @param throwable the name of its class and those of its superclasses; empty for C
   * @param description such as "java.lang.AssertionError: too large" or "reach_error() is called"
   * @param stack the frames in the task, innermost first, in the lines of the user's own sources
   * @param inputs how many nondet calls came before it
   * @param passed how many segments were passed before it
   * @param thread as a guard numbers it. A C thread that none does has {@link
   *     Script.Guard#ANY_THREAD}, and such a Java thread 0
   * @param threaded whether it, or a nondet call before it, is in a C thread other than the main
   *     one
   * @param violated the part of the property
   */
  public record Failure(
      Optional<SourceLine> at,
      List<String> throwable,
      String description,
      List<StackTraceElement> stack,
      int inputs,
      int passed,
      int thread,
      boolean threaded,
      Property.Kind violated) {}
}
