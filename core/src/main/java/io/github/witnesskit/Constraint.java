package io.github.witnesskit;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.Task.Language;

/**
 * What a waypoint demands of the program's state.
 *
 * <pre>{@code
 * Constraint constraint = Constraint.parse("x == 5", Task.Language.C);
 * if (constraint instanceof Constraint.OneValue one) { // a Result or a Variable
 *   System.out.println("the value is " + one.value());
 * } else if (constraint instanceof Constraint.Expression expression) {
 *   System.out.println("any other text: " + expression.source());
 * }
 * Constraint made = new Constraint.Variable("x", Value.of(5), true);
 * }</pre>
 */
public sealed interface Constraint {
  /**
   * Reads an expression. One that pins a single value, such as {@code \result == 5} or {@code
   * s.equals("a")}, gives that value in the type of its literal; any other stays an {@link
   * Expression}.
   */
  static Constraint parse(String text, Language language) {
    return ConstraintText.parse(text, language);
  }

  /** The expression, as a YAML witness holds it. */
  String text(Language language);

  /** A constraint that leaves a single value. */
  sealed interface OneValue extends Constraint {
    Value value();

    /** False if the literal has no type of its own, so that 1 can be true and 0.1 a float. */
    boolean typed();
  }

  /** The call returns this value. */
  record Result(Value value, boolean typed) implements OneValue {
    public Result {
      requireNonNull(value);
    }

    public Result(Value value) {
      this(value, true);
    }

    @Override
    public String text(Language language) {
      return ConstraintText.print(ConstraintText.RESULT, value, language);
    }
  }

  /** The variable has this value. */
  record Variable(String name, Value value, boolean typed) implements OneValue {
    public Variable {
      Checks.variable(name);
      requireNonNull(value);
    }

    public Variable(String name, Value value) {
      this(name, value, true);
    }

    @Override
    public String text(Language language) {
      return ConstraintText.print(name, value, language);
    }
  }

  /** Any other expression, as it was read. */
  record Expression(String source) implements Constraint {
    public Expression {
      requireNonNull(source);
    }

    @Override
    public String text(Language language) {
      return source;
    }
  }
}
