package io.github.witnesskit.viewer.steps;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The open calls of one thread of a trace, which may lack some calls and some returns. */
final class CallStack {
  /** A function that has been entered. */
  static final class OpenCall {
    final ViewStep.StepFrame frame;
    final Set<String> parameters = new HashSet<>();

    /** Whether a step of the program has run directly in it. */
    boolean isOwn;

    private OpenCall(ViewStep.StepFrame frame) {
      this.frame = frame;
    }

    /** Whether it has been called, and only the library has run in it so far. */
    boolean isLibrary() {
      return frame.call() >= 0 && !isOwn;
    }
  }

  private final int thread;
  private final Deque<OpenCall> calls = new ArrayDeque<>();
  private final Map<String, Integer> depthByName = new HashMap<>();
  private OpenCall base;

  CallStack(int thread) {
    this.thread = thread;
    base = new OpenCall(new ViewStep.StepFrame(thread, "", -1));
  }

  OpenCall top() {
    return calls.isEmpty() ? base : calls.peek();
  }

  /** Names the function in which the thread starts. */
  void begin(String function) {
    base = new OpenCall(new ViewStep.StepFrame(thread, function, -1));
  }

  void enter(String function, int step) {
    calls.push(new OpenCall(new ViewStep.StepFrame(thread, function, step)));
    depthByName.merge(function, 1, Integer::sum);
  }

  /** Ends the innermost call of a function and those inside it; empty if none is open. */
  Optional<OpenCall> leave(String function) {
    while (depthByName.getOrDefault(function, 0) > 0) {
      OpenCall left = calls.pop();
      depthByName.merge(left.frame.function(), -1, Integer::sum);
      if (left.frame.function().equals(function)) {
        return Optional.of(left);
      }
    }
    return Optional.empty();
  }
}
