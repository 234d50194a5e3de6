package io.github.witnesskit.edge;

/**
 * What an edge is about.
 *
 * @param name the variable or expression of an assumption; else empty
 */
public record Subject(Subject.Topic topic, String name) {
  /** The kinds of subject. */
  public enum Topic {
    /** {@code \result == 5}. */
    RESULT,
    /** {@code x == 5} after {@code x = nondet();}, which also states the call's result. */
    INPUT,
    /** Any other assumption. */
    VALUE,
    /** The way of the line's only test. */
    TEST,
    /** That a call is entered. */
    ENTRY,
    /** That the line's only operation runs. */
    STATEMENT,
    /** One of several operations or tests. One visit can have any number of such edges. */
    ANY_PART
  }

  public static final Subject RESULT = new Subject(Topic.RESULT, "");
  static final Subject TEST = new Subject(Topic.TEST, "");
  static final Subject ENTRY = new Subject(Topic.ENTRY, "");
  static final Subject STATEMENT = new Subject(Topic.STATEMENT, "");
  static final Subject ANY_PART = new Subject(Topic.ANY_PART, "");

  static Subject inputIn(String variable) {
    return new Subject(Topic.INPUT, variable);
  }

  static Subject valueOf(String expression) {
    return new Subject(Topic.VALUE, expression);
  }
}
