package io.github.witnesskit.lint;

import io.github.witnesskit.Code;
import io.github.witnesskit.FieldPlaces;
import io.github.witnesskit.FieldPlaces.Field;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.source.Construct;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Thread k exists once k waypoints have entered a call that creates a thread. */
final class ThreadRules {
  private ThreadRules() {}

  /** Without the program, any call may create one. */
  static void check(
      Witness witness,
      IntFunction<FieldPlaces> places,
      @Nullable Program program,
      Diagnostics findings) {
    if (!witness.hasThreads()) {
      return;
    }
    int certain = 0;
    int possible = 0;
    for (int i = 0; i < witness.waypoints().size(); i++) {
      Waypoint waypoint = witness.waypoints().get(i);
      int thread = waypoint.thread();
      // A graph may name a thread without its start.
      boolean edge = waypoint.location().isWholeLine();
      if (thread > possible && !edge) {
        findings.error(Code.UNKNOWN_THREAD, places.apply(i).of(Field.THREAD), unstarted(thread));
      } else if (thread > certain) {
        findings.warning(
            Code.UNKNOWN_THREAD,
            places.apply(i).of(Field.THREAD),
            edge
                ? unstarted(thread)
                : "no earlier waypoint is at a call that is known to start thread "
                    + thread
                    + "; point at the call that creates it");
      }
      if (waypoint instanceof Waypoint.FunctionEnter enter && enter.action() != Action.AVOID) {
        Answer starts = edge ? Answer.of(enter.fork().isPresent()) : starts(enter, program);
        certain += starts == Answer.YES ? 1 : 0;
        possible += starts == Answer.NO ? 0 : 1;
      }
    }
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

  private static Answer starts(Waypoint.FunctionEnter enter, @Nullable Program program) {
    try {
      // A wrong place has its own finding.
      return program != null
              && program.resolver().constructsOf(enter).stream().findFirst().orElse(null)
                  instanceof Construct.Call call
          ? starts(call, program)
          : Answer.YES;
    } catch (InputException e) {
      return Answer.YES;
    }
  }

  private static String unstarted(int thread) {
    return "no earlier waypoint starts thread " + thread + "; add one at the call that creates it";
  }
}
