package io.github.witnesskit.resolve;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.task.TaskIndex;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Notices a stack that was reported outermost first. With the frames at lines 7 and 3, in this
 * order, the target would be {@code check(x);}:
 *
 * <pre>
 * 3  static void check(int x) { assert x != 1; }
 * 7  public static void main(String[] a) { check(x); }
 * </pre>
 */
final class FrameOrder {
  private static final String MAIN = "main";

  private final TaskIndex index;

  FrameOrder(TaskIndex index) {
    this.index = index;
  }

  /**
   * Refuses frames of which only the first is in {@code main}, at a call of the second's function.
   *
   * @param frames at least two
   * @param target the target that they led to
   */
  void requireInnermostFirst(List<CallSite> frames, Location target) throws InputException {
    if (!target.context().function().orElse("").equals(MAIN)) {
      return;
    }
    Set<String> called = calledAt(frames.get(0));
    if (called.isEmpty() || Collections.disjoint(called, functionsAt(frames.get(1)))) {
      return;
    }
    for (CallSite outer : frames.subList(1, frames.size())) {
      if (functionsAt(outer).contains(MAIN)) {
        return; // main may call itself, through the other function.
      }
    }
    throw new InputException(
        Code.NO_TARGET,
        target.place(),
        "the violation's frames seem to be outermost first, and must be innermost first");
  }

  private Set<String> calledAt(CallSite frame) {
    Set<String> names = new HashSet<>();
    try {
      for (SourceLine line : index.lines(frame, new Diagnostics())) {
        for (Construct.Call call : index.outline(line.file()).calls().touching(line.number())) {
          call.callee().ifPresent(names::add);
        }
      }
    } catch (InputException notInTask) {
      // Such a frame tells nothing.
    }
    return names;
  }

  /** The functions that have code on a frame's line. */
  private Set<String> functionsAt(CallSite frame) {
    Set<String> names = new HashSet<>();
    try {
      for (SourceLine line : index.lines(frame, new Diagnostics())) {
        for (Construct code : index.outline(line.file()).statements().touching(line.number())) {
          code.scope().function().ifPresent(names::add);
        }
      }
    } catch (InputException notInTask) {
      // Such a frame tells nothing.
    }
    return names;
  }
}
