package io.github.witnesskit.viewer;

import org.jspecify.annotations.Nullable;

/**
 * One row of a view. It reads as its text, then its value.
 *
 * @param value empty if there is none
 * @param variable the variable that gets the value
 * @param internal whether it is hidden until asked for
 */
record ViewStep(
    StepKind kind,
    SourceSpot spot,
    StepFrame frame,
    String text,
    String value,
    @Nullable StepVariable variable,
    boolean internal) {

  /** What happens at a step. */
  enum StepKind {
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
  record StepFrame(int thread, String function, int call) {
    StepFrame named(String name) {
      return new StepFrame(thread, name, call);
    }
  }

  /** A variable: a global one, or else one of the step's frame. */
  record StepVariable(String name, boolean global) {}

  /** A step of the program itself that sets no variable. */
  ViewStep(StepKind kind, SourceSpot spot, StepFrame frame, String text, String value) {
    this(kind, spot, frame, text, value, null, false);
  }

  /** The words that lead up to the value. */
  String phrase() {
    return kind == StepKind.INPUT
        ? text + " returns"
        : kind == StepKind.FORK ? text + " starts thread" : text;
  }

  ViewStep setting(@Nullable StepVariable target) {
    return new ViewStep(kind, spot, frame, text, value, target, internal);
  }

  ViewStep hidden() {
    return new ViewStep(kind, spot, frame, text, value, variable, true);
  }
}
