package io.github.witnesskit.lint;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.source.Construct;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells which calls create a thread, for the rule that each thread has its start. */
final class ThreadRules {
  private ThreadRules() {}

  /** Without the program, any call may create one. */
  static void check(WellFormed order, @Nullable Program program) {
    order.checkThreads(
        enter -> starts(enter, program) != Answer.NO,
        enter -> starts(enter, program) == Answer.YES);
  }

  /** A call of the program's own function does not, even if that function goes on to start one. */
  static Answer starts(Construct.Call call, Program program) {
    if (call.startsThread()) {
      return Answer.YES;
    }
    return program.isOutside(call) && !isOfReservedFamily(call) ? Answer.MAYBE : Answer.NO;
  }

  /**
   * POSIX and SV-COMP reserve these prefixes, and only pthread_create has one and starts a thread.
   */
  private static boolean isOfReservedFamily(Construct.Call call) {
    String name = call.callee().orElse("");
    return name.startsWith("pthread_") || name.startsWith("__VERIFIER_");
  }

  /** A wrong place has its own finding, so it counts as a start. */
  private static Answer starts(Waypoint.FunctionEnter enter, @Nullable Program program) {
    if (program == null) {
      return Answer.YES;
    }
    try {
      List<? extends Construct> calls = program.resolver().constructsOf(enter);
      if (calls.isEmpty()) {
        return Answer.YES;
      }
      return starts((Construct.Call) calls.get(0), program);
    } catch (InputException e) {
      return Answer.YES;
    }
  }
}
