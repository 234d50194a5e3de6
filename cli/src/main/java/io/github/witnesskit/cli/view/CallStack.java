package io.github.witnesskit.cli.view;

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
  static final class Call {
    final Step.Frame frame;
    final Set<String> parameters = new HashSet<>();

    /** Whether a step of the program has run directly in it. */
    boolean isOwn;

    private Call(Step.Frame frame) {
      this.frame = frame;
    }

    /** Whether it has been called, and only the library has run in it so far. */
    boolean isLibrary() {
      return frame.call() >= 0 && !isOwn;
    }
  }

  private final int thread;
  private final Deque<Call> calls = new ArrayDeque<>();
  private final Map<String, Integer> depthByName = new HashMap<>();
  private Call base;

  CallStack(int thread) {
    this.thread = thread;
    base = new Call(new Step.Frame(thread, "", -1));
  }

  Call top() {
    return calls.isEmpty() ? base : calls.peek();
  }

  /** Names the function in which the thread starts. */
  void begin(String function) {
    base = new Call(new Step.Frame(thread, function, -1));
  }

  void enter(String function, int step) {
    calls.push(new Call(new Step.Frame(thread, function, step)));
    depthByName.merge(function, 1, Integer::sum);
  }

  /** Ends the innermost call of a function and those inside it; empty if none is open. */
  Optional<Call> leave(String function) {
    while (depthByName.getOrDefault(function, 0) > 0) {
      Call left = calls.pop();
      depthByName.merge(left.frame.function(), -1, Integer::sum);
      if (left.frame.function().equals(function)) {
        return Optional.of(left);
      }
    }
    return Optional.empty();
  }
}
