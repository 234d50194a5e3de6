package io.github.witnesskit.replay.run;

import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.source.expression.PureExpression;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A place at which the running program reports to the monitor. One construct has at most one probe
 * of each kind.
 *
 * @param line where it is; for all but {@link Kind#UNSEEN_INPUT}, the line of the anchor
 * @param construct empty only for {@link Kind#UNSEEN_INPUT}
 * @param conditions what the compiler evaluates in place. Each is evaluated only while the script
 *     asks for it, since it may be undefined at other times
 * @param ghosts for {@link Kind#UPDATE}, the variable that gets each condition's value
 * @param role what its conditions are
 * @param variables by the index of a condition, the names whose values a run reports if it ends at
 *     that condition. {@link #RESULT} is such a name
 */
public record Probe(
    Kind kind,
    SourceLine line,
    Optional<Construct> construct,
    List<PureExpression> conditions,
    List<String> ghosts,
    Role role,
    Map<Integer, List<String>> variables) {
  public static final String RESULT = "\\result";

  /** What the conditions of a probe are. */
  public enum Role {
    CONSTRAINTS,
    /** A run goes on after one that throws. */
    CLAIMS
  }

  public List<String> variablesOf(int condition) {
    return variables.getOrDefault(condition, List.of());
  }

  /** The moment of the report. */
  public enum Kind {
    /** Just before a statement; for a loop, once before it. */
    BEFORE,
    /** Just after a declaration or an expression statement, with what it declares in scope. */
    AFTER,
    /** After a branch's whole controlling expression, with the way that it goes. */
    BRANCH,
    /** After a call's arguments. */
    ENTER,
    /** After a call. Conditions may use {@code \result}. */
    RETURN,
    /**
     * After a nondet call that the index does not show, as through a method reference or an unread
     * macro, and that this line is the innermost of the task's to make. It has no conditions.
     */
    UNSEEN_INPUT,
    /** Just before each test of a loop's condition. */
    LOOP,
    /** Before a function's body. */
    REQUIRES,
    /** After a function's body. Conditions may use {@code \result} and {@code \at(x, Pre)}. */
    ENSURES,
    /** As control leaves a statement, ghosts get values, whatever the script says. */
    UPDATE
  }
}
