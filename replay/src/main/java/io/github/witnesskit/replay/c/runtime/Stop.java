package io.github.witnesskit.replay.c.runtime;

import io.github.witnesskit.Property;
import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Trace.Ending;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Why a run stopped, in the order of runtime.c's {@code enum stop}. */
enum Stop {
  UNKNOWN(Ending.CUT, "the program ended in a way that replay cannot follow"),
  EXITED(Ending.FINISHED, "the program ended"),
  ABORTED(Ending.FINISHED, "the program aborted"),
  ASSUMED(Ending.FINISHED, "an assume failed"),
  DEADLOCK(Ending.CUT, "no thread can go on"),
  LEFT(Ending.LEFT, "the run leaves the witness"),
  CLAIM_BROKEN(Ending.CLAIM_BROKEN, "a claim is false"),
  ERROR_CALLED(Property.Kind.UNREACH_CALL, "()"),
  OVERFLOW(Property.Kind.NO_OVERFLOW, "a signed overflow"),
  BAD_ACCESS(Property.Kind.VALID_DEREF, "an invalid access"),
  BAD_FREE(Property.Kind.VALID_FREE, "an invalid free"),
  LEAK(Property.Kind.VALID_MEMCLEANUP, "a block that is never freed"),
  BAD_DIVISION(Ending.UNDEFINED, "a division by zero"),
  BAD_SHIFT(Ending.UNDEFINED, "an invalid shift"),
  BAD_INDEX(Ending.UNDEFINED, "an index out of bounds"),
  OTHER_UNDEFINED(Ending.UNDEFINED, "an invalid operation"),
  TIME(Ending.TIMED_OUT, ""),
  MEMORY(Ending.CUT, ""),
  STACK(Ending.CUT, "the stack overflowed"),
  TOO_MANY_INPUTS(Ending.CUT, "the program asked for too many values"),
  SIGNALLED(Ending.CUT, "the program died of signal "),
  FOREIGN_THREAD(Ending.CUT, "a thread was not started by pthread_create"),
  GAVE_UP(Ending.CUT, ""),
  CRASHED(Ending.CUT, "the program crashed, and nothing shows an invalid access"),
  MAY_BE_STUB(Ending.CUT, "the stub for an undefined name may be the cause of a memory fault"),
  NETWORK_OPEN(
      Ending.CUT,
      "the program is not run, as it may use the network and replay cannot block that here; "
          + Budget.HOW_TO_ALLOW_NETWORK),
  OUT_OF_STEPS(Ending.TIMED_OUT, "the run took more steps than the search allows"),
  UNLOCATED_LOSS(Ending.CUT, "a block is lost, and replay cannot tell where"),
  LOSS(Property.Kind.VALID_MEMTRACK, "a lost block");

  final String text;
  private final Ending ending;
  private final Property.@Nullable Kind violates;

  Stop(Ending ending, String text) {
    this.ending = ending;
    this.text = text;
    violates = null;
  }

  Stop(Property.Kind violates, String text) {
    ending = Ending.UNDEFINED;
    this.text = text;
    this.violates = violates;
  }

  /** Only for a stop that is a violation. */
  Property.Kind violated() {
    return Objects.requireNonNull(violates);
  }

  Ending ending(Property property) {
    if (violates != null && property.has(violates)) {
      return Ending.VIOLATED;
    }
    return ending;
  }

  /** Whether one statement cut the run short, which the reason then names. */
  boolean isCrash() {
    return this == CRASHED || this == MAY_BE_STUB;
  }

  /** Whether the run stopped at a guard or a claim, which its report then names. */
  boolean isAtCheck() {
    return this == LEFT || this == CLAIM_BROKEN;
  }
}
