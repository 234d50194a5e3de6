package io.github.witnesskit.graphml.spelling;

import static java.util.Objects.requireNonNullElse;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Most tools write an assignment where they mean a comparison, as in {@code p->a = 1}. */
final class Comparisons {
  /** The left side, once what its brackets hold is taken out: no operator but {@code *} leads. */
  private static final Pattern OPERAND =
      Pattern.compile("[*\\s()]*+(?:[\\p{L}\\d_$:.\\\\\\s()\\[\\]]++|->){0,200}+");

  private static final Pattern ONE_WORD = Pattern.compile("[-&]?+[\\p{L}\\d_$.]++");

  /** {@code NaN}, {@code -Infinity} or {@code Double.parseDouble("1.5")}. */
  private static final Pattern WORD_FLOAT =
      Pattern.compile(
          "(?:(?:Double|Float)\\.(?=NaN))?+(NaN|[-+]?+Infinity)|(?:Double\\.parseDouble|Float\\.parseFloat)\\(\"(.*)\"\\)");

  /** {@code 1L} or {@code (-1UL)}, with what stands before and after the L. */
  private static final Pattern C_LONG = Pattern.compile("(\\(?+-?+\\d++[uU]?+)[lL]([uU]?+\\)?+)");

  private Comparisons() {}

  /** One part of an assumption as an expression. */
  static String of(String part, Metadata metadata) {
    int sign = sign(part);
    if (sign < 0) {
      return part;
    }
    boolean assigns = !part.startsWith("==", sign);
    String left = part.substring(0, sign).strip();
    String right = part.substring(sign + (assigns ? 1 : 2)).strip();
    if (metadata.language() == Language.JAVA) {
      Optional<Value> number = wordFloat(right);
      if (number.isPresent()) {
        return new Constraint.Result(number.get()).text(Language.JAVA).replace("\\result", left);
      }
      if (right.startsWith("\"")) {
        return left + ".equals(" + right + ")";
      }
    } else if (metadata.dataModel().isPresent()) {
      right = sized(right, metadata.dataModel().get());
    }
    // == binds tighter than =, so x = a & b means x == (a & b).
    if (assigns && !ONE_WORD.matcher(right).matches()) {
      return left + " == (" + right + ")";
    }
    return left + " == " + right;
  }

  private static Optional<Value> wordFloat(String text) {
    Matcher word = WORD_FLOAT.matcher(text);
    if (!word.matches()) {
      return Optional.empty();
    }
    return Value.parse(Value.Type.DOUBLE, requireNonNullElse(word.group(1), word.group(2)));
  }

  /** A literal of type long, in the type that has its width in every data model. */
  private static String sized(String literal, DataModel model) {
    Matcher number = C_LONG.matcher(literal);
    if (!number.matches()) {
      return literal;
    }
    String suffix = model == DataModel.LP64 ? "LL" : "";
    return number.group(1) + suffix + number.group(2);
  }

  /** The index of the {@code =} or {@code ==} that follows a single operand, or -1. */
  private static int sign(String part) {
    StringBuilder outside = new StringBuilder();
    int depth = 0;
    for (int at = 0; at < part.length(); at++) {
      char c = part.charAt(at);
      if (c == '"' || c == '\'') {
        return -1;
      }
      if (c == '=' && depth == 0) {
        boolean afterOperand = at > 0 && OPERAND.matcher(outside).matches();
        return afterOperand ? at : -1;
      }
      if (c == ')' || c == ']') {
        depth--;
      }
      if (depth == 0) {
        outside.append(c);
      }
      if (c == '(' || c == '[') {
        depth++;
      }
    }
    return -1;
  }
}
