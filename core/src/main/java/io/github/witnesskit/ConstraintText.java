package io.github.witnesskit;

import io.github.witnesskit.Task.Language;
import io.github.witnesskit.source.literal.CLiterals;
import io.github.witnesskit.source.literal.JavaLiterals;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Prints and recognises the expressions that pin one variable to one value. There are four forms:
 *
 * <pre>
 * x == 5
 * x.equals("a")         a String of Java
 * x != x                NaN
 * x &gt; 3.4028235E38f     infinity in C, which has no literal for it
 * </pre>
 */
final class ConstraintText {
  static final String RESULT = "\\result";

  private ConstraintText() {}

  /** An expression that holds just when the variable has the value. */
  static String print(String variable, Value value, Language language) {
    if (value.type() == Value.Type.STRING && value.text().isPresent()) {
      return variable + ".equals(" + literal(value, language) + ")";
    }
    if (value.type().isFloating()) {
      double number = value.doubleValue();
      if (Double.isNaN(number)) {
        return variable + " != " + variable;
      }
      if (Double.isInfinite(number) && language == Language.C) {
        return variable + (number > 0 ? " > " : " < -") + literal(largest(value.type()), language);
      }
    }
    return variable + " == " + literal(value, language);
  }

  /** See {@link Constraint#parse}. */
  static Constraint parse(String text, Language language) {
    Matcher comparison = Forms.COMPARISON.matcher(text);
    if (!comparison.matches()) {
      return new Constraint.Expression(text);
    }
    String variable = comparison.group(1);
    String operator = comparison.group(2);
    int opened = count('(', text, 0, comparison.start(1));
    Optional<Value> value =
        operand(comparison.group(3), opened)
            .flatMap(operand -> pinned(variable, operator, operand, language));
    if (value.isEmpty()) {
      return new Constraint.Expression(text);
    }
    if (variable.equals(RESULT)) {
      return new Constraint.Result(value.get());
    }
    return new Constraint.Variable(variable, value.get());
  }

  /**
   * The operand without its parentheses, if those at its end close all that are open, as they do in
   * {@code (x == (5))}.
   */
  private static Optional<String> operand(String text, int opened) {
    int start = 0;
    int end = text.length();
    while (start < end && isBlankOr('(', text.charAt(start))) {
      start++;
    }
    while (start < end && isBlankOr(')', text.charAt(end - 1))) {
      end--;
    }
    int open = opened + count('(', text, 0, start) - count(')', text, end, text.length());
    return open == 0 ? Optional.of(text.substring(start, end)) : Optional.empty();
  }

  private static Optional<Value> pinned(
      String variable, String operator, String operand, Language language) {
    if (operator.equals("!=")) {
      return operand.equals(variable) ? Optional.of(Value.of(Double.NaN)) : Optional.empty();
    }
    // On a String, == compares identities, so only equals pins its text.
    boolean isString = operand.startsWith("\"");
    if (isString != operator.equals(".equals")) {
      return Optional.empty();
    }
    if (language == Language.JAVA) {
      boolean isEquality = isString || operator.equals("==");
      return isEquality ? JavaLiterals.parse(operand).map(Value::from) : Optional.empty();
    }
    Optional<Value> value = CLiterals.parse(operand).map(Value::from);
    return switch (operator) {
      case ">" -> value.flatMap(bound -> infinityBeyond(bound, 1));
      case "<" -> value.flatMap(bound -> infinityBeyond(bound, -1));
      default -> value.filter(number -> keepsMeaningInC(operand, number));
    };
  }

  /**
   * Whether a literal compares with every operand as its printed value does. C's {@code long} may
   * have 32 bits, so {@code -1L} may equal an unsigned int, which {@code -1LL} never does.
   */
  private static boolean keepsMeaningInC(String literal, Value value) {
    boolean isSigned = value.type() == Value.Type.LONG;
    if (!isSigned && value.type() != Value.Type.UNSIGNED_LONG) {
      return true;
    }
    String word = literal.toLowerCase(Locale.ROOT);
    boolean isDecimal = !word.startsWith("0");
    boolean hasSignedTypesOnly = isDecimal && !word.contains("u");
    if (hasSignedTypesOnly && !isSigned) {
      // No standard type holds 18446744073709551615, and compilers differ in the one they give it.
      return false;
    }
    if (word.contains("ll")) {
      return true;
    }
    long number = value.bits();
    if (isSigned && number < 0) {
      return number <= Integer.MIN_VALUE;
    }
    // 0x80000000L may be an unsigned long of 32 bits, which equals a negative int.
    boolean takes32Bits = number >>> 31 == 1;
    return hasSignedTypesOnly || !takes32Bits;
  }

  private static Optional<Value> infinityBeyond(Value bound, int sign) {
    Value.Type type = bound.type();
    if (!type.isFloating() || bound.doubleValue() != sign * largest(type).doubleValue()) {
      return Optional.empty();
    }
    return Value.of(sign * Double.POSITIVE_INFINITY).as(type);
  }

  private static Value largest(Value.Type type) {
    return type == Value.Type.FLOAT ? Value.of(Float.MAX_VALUE) : Value.of(Double.MAX_VALUE);
  }

  private static String literal(Value value, Language language) {
    return language == Language.C ? CLiterals.print(value.asLiteral()) : value.literal();
  }

  private static boolean isBlankOr(char bracket, char c) {
    return c == bracket || c <= ' ';
  }

  private static int count(char bracket, String text, int from, int to) {
    int count = 0;
    for (int i = from; i < to; i++) {
      if (text.charAt(i) == bracket) {
        count++;
      }
    }
    return count;
  }

  /** Loaded only when a constraint is read. */
  private static final class Forms {
    /** Opening parentheses, the variable, the operator, and the rest. */
    static final Pattern COMPARISON =
        Pattern.compile(
            "[\\s(]*+(\\\\result|[\\p{L}_$](?:[\\p{L}\\d_$]++|::){0,20}+)"
                + "\\s*+(==|!=|>|<|\\.equals(?=\\s*+\\())(.*+)",
            Pattern.DOTALL);
  }
}
