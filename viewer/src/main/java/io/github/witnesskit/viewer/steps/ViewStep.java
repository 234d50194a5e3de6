package io.github.witnesskit.viewer.steps;

import org.jspecify.annotations.Nullable;

/**
 * One row of a view. It reads as its text, then its value.
 *
 * @param value empty if there is none
 * @param variable the variable that gets the value
 * @param internal whether it is hidden until asked for
 * @param segment in a replay, the witness's segment that the step is in, from 1
 */
public record ViewStep(
    StepKind kind,
    SourceSpot spot,
    StepFrame frame,
    String text,
    String value,
    @Nullable StepVariable variable,
    boolean internal,
    StepMode mode,
    int segment) {
  public static final int NO_SEGMENT = 0;

  public static final String GETS_HERE = "the run gets here";

  /** What happens at a step. */
  public enum StepKind {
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
    /** A condition, which the text quotes, is true or false. */
    BRANCH,
    /** A switch, whose controlling expression the text quotes, takes a case or its default. */
    CASE,
    /** The value is an expression that holds. */
    CONDITION,
    /** The value is what a correctness witness says of every run. */
    CLAIM,
    /** A witness says that a thread gets here. */
    VISIT,
    /** The execution passes the place, and nothing more is known. */
    PASS,
    FAILURE
  }

  /** Whether a step is one that happens, once. */
  public enum StepMode {
    PLAIN(""),
    AVOID("avoid"),
    CYCLE("in the cycle"),
    /** What a replayed run did where it left its witness. */
    HAPPENED("in the run"),
    /** What the witness wants there. */
    EXPECTED("the witness expects"),
    /** What the witness rules out there. */
    FORBIDDEN("the witness forbids"),
    /** A waypoint that the run had not passed when it ended. */
    AWAITED("still expected"),
    MISFIT("does not fit here"),
    UNCHECKED("cannot be checked");

    public final String label;

    StepMode(String label) {
      this.label = label;
    }
  }

  /**
   * Where a step runs.
   *
   * @param thread 0 for the main thread
   * @param function empty if unknown
   * @param call the index of the step that entered the function, or -1
   */
  public record StepFrame(int thread, String function, int call) {
    StepFrame named(String name) {
      return new StepFrame(thread, name, call);
    }
  }

  /** A variable: a global one, or else one of the step's frame. */
  public record StepVariable(String name, boolean global) {}

  /** A step of the program itself that sets no variable. */
  ViewStep(StepKind kind, SourceSpot spot, StepFrame frame, String text, String value) {
    this(kind, spot, frame, text, value, null, false, StepMode.PLAIN, NO_SEGMENT);
  }

  public static String threadName(int thread) {
    return thread == 0 ? "main thread" : "thread " + thread;
  }

  /** The words that lead up to the value. */
  public String phrase() {
    return switch (kind) {
      case INPUT -> text + " returns";
      case FORK -> text + " starts thread";
      case BRANCH -> (text.isEmpty() ? "the condition" : text) + " is";
      case CASE -> (text.isEmpty() ? "the switch" : "the switch on " + text) + " takes";
      case VISIT -> GETS_HERE;
      default -> text;
    };
  }

  /** The same to put below the step's line, without what the marks there point out. */
  public String phraseAtSource() {
    return switch (kind) {
      case INPUT -> spot.isConstruct && mode == StepMode.PLAIN ? "returns" : phrase();
      case BRANCH, CASE -> saying("").phrase();
      default -> phrase();
    };
  }

  /** The segment, the mode, a phrase and the value. */
  public String sentence(String phrase) {
    return (prefix() + phrase + " " + value).strip();
  }

  private String prefix() {
    if (segment == NO_SEGMENT) {
      return mode == StepMode.PLAIN ? "" : mode.label + ": ";
    }
    if (mode == StepMode.PLAIN) {
      return "passed segment " + segment + ": ";
    }
    return "segment " + segment + ", " + mode.label + ": ";
  }

  ViewStep inSegment(int number) {
    return new ViewStep(kind, spot, frame, text, value, variable, internal, mode, number);
  }

  ViewStep saying(String words) {
    return new ViewStep(kind, spot, frame, words, value, variable, internal, mode, segment);
  }

  ViewStep in(StepFrame other) {
    return new ViewStep(kind, spot, other, text, value, variable, internal, mode, segment);
  }

  ViewStep as(StepMode other) {
    return new ViewStep(kind, spot, frame, text, value, variable, internal, other, segment);
  }

  ViewStep setting(@Nullable StepVariable target) {
    return new ViewStep(kind, spot, frame, text, value, target, internal, mode, segment);
  }

  ViewStep hidden() {
    return new ViewStep(kind, spot, frame, text, value, variable, true, mode, segment);
  }

  /** Whether the property is violated here. */
  public boolean fails() {
    return kind == StepKind.FAILURE && mode == StepMode.PLAIN;
  }
}
