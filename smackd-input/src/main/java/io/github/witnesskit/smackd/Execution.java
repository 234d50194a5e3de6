package io.github.witnesskit.smackd;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.smackd.SmackTrace.FailsAt;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * The last execution of a trace.
 *
 * @param start the index of its first step
 * @param failing the index of the step that fails, if the dialect tells
 */
record Execution(int start, OptionalInt failing) {
  static Execution last(StepTable steps, Optional<FailsAt> failsAt) {
    int start = lastStart(steps);
    for (int i = steps.size() - 1; i >= start; i--) {
      if (fails(steps, i)) {
        return new Execution(start, OptionalInt.of(i));
      }
    }
    // From 1.5.2 to 2.4.1, failsAt is just the last step, long after the failure.
    CallSite.InDebugInfo place =
        failsAt
            .filter(at -> !at.description().contains("Done"))
            .map(FailsAt::position)
            .orElse(null);
    for (int i = steps.size() - 1; place != null && i >= start; i--) {
      if (steps.isAt(i, place)) {
        return new Execution(start, OptionalInt.of(i));
      }
    }
    return new Execution(start, OptionalInt.empty());
  }

  /** Searches the text first, which is cheaper than parsing it. */
  private static boolean fails(StepTable steps, int step) {
    boolean mentioned =
        steps.mentions(step, Descriptions.FAILS) || steps.mentions(step, Descriptions.ERROR);
    return mentioned && steps.items(step).stream().anyMatch(Item.Failure.class::isInstance);
  }

  /** An entry marker starts an execution, unless the program has called its entry point itself. */
  private static int lastStart(StepTable steps) {
    int start = 0;
    int entry = -1;
    String entryPoint = "";
    String recursion = Descriptions.ENTRY;
    boolean called = false;
    for (int i = 0; i < steps.size(); i++) {
      if (!steps.mentions(i, Descriptions.ENTRY) && !steps.mentions(i, recursion)) {
        continue;
      }
      for (Item item : steps.items(i)) {
        if (item instanceof Item.Call call && call.function().equals(entryPoint)) {
          called = true;
        } else if (item instanceof Item.Entry marker) {
          if (!called) {
            start = entry < 0 ? 0 : initialization(steps, entry, i);
            entry = i;
            entryPoint = marker.function();
            recursion = Descriptions.CALL + entryPoint;
          }
          called = false;
        }
      }
    }
    return start;
  }

  /** Globals are set before the marker, and each execution begins where the first one does. */
  private static int initialization(StepTable steps, int earlierEntry, int entry) {
    CallSite.InDebugInfo first = steps.position(0);
    int start = entry;
    while (start > earlierEntry && !steps.isAt(start, first)) {
      start--;
    }
    if (start == earlierEntry) {
      return entry;
    }
    while (start - 1 > earlierEntry && steps.isAt(start - 1, first)) {
      start--;
    }
    return start;
  }
}
