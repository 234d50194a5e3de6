package io.github.witnesskit.literal;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Recognises the expressions that pin one variable to one value. */
public final class ConstraintParser {
  private static final String RESULT = "\\result";
  private static final Pattern COMPARISON =
      Pattern.compile(
          "[\\s(]*+(\\\\result|[\\p{L}_$](?:[\\p{L}\\d_$]++|::){0,20}+)\\s*+(==|!=|>|<|\\.equals(?=\\s*+\\())(.*+)",
          Pattern.DOTALL);

  private ConstraintParser() {}

  /** See {@link Constraint#parse}. */
  public static Constraint parse(String text, Language language) {
    Matcher comparison = COMPARISON.matcher(text);
    if (!comparison.matches()) {
      return new Constraint.Expression(text);
    }
    String variable = comparison.group(1);
    int opened = 0;
    for (int i = 0; i < comparison.start(1); i++) {
      opened += text.charAt(i) == '(' ? 1 : 0;
    }
    String operand = operand(comparison.group(3), opened).orElse(null);
    Value value =
        operand == null
            ? null
            : pinned(variable, comparison.group(2), operand, language).orElse(null);
    if (value == null) {
      return new Constraint.Expression(text);
    }
    return variable.equals(RESULT)
        ? new Constraint.Result(value)
        : new Constraint.Variable(variable, value);
  }

  /** The operand without its parentheses, if those at its end close all that are open. */
  private static Optional<String> operand(String text, long opened) {
    long open = opened;
    int start = 0;
    int end = text.length();
    while (start < end && (text.charAt(start) == '(' || text.charAt(start) <= ' ')) {
      open += text.charAt(start++) == '(' ? 1 : 0;
    }
    while (start < end && (text.charAt(end - 1) == ')' || text.charAt(end - 1) <= ' ')) {
      open -= text.charAt(--end) == ')' ? 1 : 0;
    }
    return open == 0 ? Optional.of(text.substring(start, end)) : Optional.empty();
  }

  private static Optional<Value> pinned(
      String variable, String operator, String operand, Language language) {
    Optional<Value> literal = LiteralParser.parse(operand, language);
    // On a String, == compares identities, so only equals pins its text.
    boolean string = operand.startsWith("\"");
    return switch (operator) {
      case "==" -> literal.filter(value -> !string && keepsMeaning(operand, value, language));
      case ".equals" -> literal.filter(value -> string);
      case "!=" -> operand.equals(variable) ? Optional.of(Value.of(Double.NaN)) : Optional.empty();
      default ->
          literal
              .filter(bound -> language == Language.C)
              .flatMap(bound -> infinityBeyond(bound, operator.equals(">") ? 1 : -1));
    };
  }

  /**
   * Whether a literal compares with every operand as its printed value does. C's {@code long} may
   * have 32 bits, so {@code -1L} may equal an unsigned int, which {@code -1LL} never does.
   */
  private static boolean keepsMeaning(String literal, Value value, Language language) {
    if (language == Language.JAVA
        || (value.type() != Value.Type.LONG && value.type() != Value.Type.UNSIGNED_LONG)) {
      return true;
    }
    String word = literal.toLowerCase(Locale.ROOT);
    long bits = value.bits();
    boolean decimal = !word.startsWith("0");
    if (value.type() == Value.Type.UNSIGNED_LONG && decimal && !word.contains("u")) {
      // No standard type holds it, and compilers differ in the one that they give it.
      return false;
    }
    boolean mayBeNarrow =
        (value.type() == Value.Type.LONG && (decimal || bits < 0))
            ? bits < 0 && bits > Integer.MIN_VALUE
            : bits >>> 31 == 1;
    return !mayBeNarrow || word.contains("ll");
  }

  private static Optional<Value> infinityBeyond(Value bound, int sign) {
    return bound.type().isFloating()
            && bound.doubleValue() == sign * LiteralPrinter.largest(bound.type()).doubleValue()
        ? Value.of(sign * Double.POSITIVE_INFINITY).as(bound.type())
        : Optional.empty();
  }
}
