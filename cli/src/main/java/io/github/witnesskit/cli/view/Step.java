package io.github.witnesskit.cli.view;

import org.jspecify.annotations.Nullable;

/**
 * One row of a view. It reads as its text, then its value.
 *
 * @param value empty if there is none
 * @param variable the variable that gets the value
 * @param internal whether it is hidden until asked for
 */
record Step(
    Kind kind,
    Spot spot,
    Frame frame,
    String text,
    String value,
    @Nullable Variable variable,
    boolean internal) {

  /** What happens at a step. */
  enum Kind {
    /** A call, which the text names, returns the value. */
    INPUT,
    /** A variable gets the value. */
    ASSIGN,
    /** A call is entered. */
    CALL,
    /** A library calls back into the program. The spot is the callee's first. */
    ENTER,
    /** A call starts the thread whose number is the value. */
    FORK,
    RETURN,
    /** An assumption, a branch, or a waypoint to avoid. */
    CONDITION,
    /** The execution passes the place, and nothing more is known. */
    PASS,
    FAILURE
  }

  /**
   * Where a step runs.
   *
   * @param thread 0 for the main thread
   * @param function empty if unknown
   * @param call the index of the step that entered the function, or -1
   */
  record Frame(int thread, String function, int call) {
    Frame named(String name) {
      return new Frame(thread, name, call);
    }
  }

  /** A variable: a global one, or else one of the step's frame. */
  record Variable(String name, boolean global) {}

  /** A step of the program itself that sets no variable. */
  Step(Kind kind, Spot spot, Frame frame, String text, String value) {
    this(kind, spot, frame, text, value, null, false);
  }

  /** The words that lead up to the value. */
  String phrase() {
    return kind == Kind.INPUT
        ? text + " returns"
        : kind == Kind.FORK ? text + " starts thread" : text;
  }

  Step setting(@Nullable Variable target) {
    return new Step(kind, spot, frame, text, value, target, internal);
  }

  Step hidden() {
    return new Step(kind, spot, frame, text, value, variable, true);
  }
}
