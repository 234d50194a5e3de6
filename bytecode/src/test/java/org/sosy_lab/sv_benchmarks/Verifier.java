package org.sosy_lab.sv_benchmarks;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.bytecode.Callers;
import java.lang.StackWalker.StackFrame;
import java.util.ArrayList;
import java.util.List;

/** The Verifier of the tests' programs. It records each call, and returns 0. */
public final class Verifier {
  /** A call: the site that {@link Callers} gave it, and the frame above the Verifier's. */
  public record Seen(CallSite.InClass site, StackFrame frame) {}

  public static final List<Seen> SEEN = new ArrayList<>();

  /** The numbers that the program passed to {@link #mark}. */
  public static final List<Integer> MARKS = new ArrayList<>();

  private static final Callers CALLERS = new Callers();

  private Verifier() {}

  public static int nondetInt() {
    StackFrame caller =
        StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
            .walk(stack -> stack.skip(1).findFirst().orElseThrow());
    SEEN.add(new Seen(CALLERS.site(), caller));
    return 0;
  }

  public static boolean nondetBoolean() {
    return nondetInt() != 0;
  }

  /** Lets a program say which call of its source has just returned. */
  public static int mark(int number, int value) {
    MARKS.add(number);
    return value;
  }
}
