package io.github.witnesskit.graphml;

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
  private static final Pattern WORD_FLOAT =
      Pattern.compile(
          "(?:(?:Double|Float)\\.(?=NaN))?+(NaN|[-+]?+Infinity)|(?:Double\\.parseDouble|Float\\.parseFloat)\\(\"(.*)\"\\)");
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
      Matcher word = WORD_FLOAT.matcher(right);
      Optional<Value> special =
          word.matches()
              ? Value.parse(Value.Type.DOUBLE, requireNonNullElse(word.group(1), word.group(2)))
              : Optional.empty();
      if (special.isPresent()) {
        return new Constraint.Result(special.get()).text(Language.JAVA).replace("\\result", left);
      }
      if (right.startsWith("\"")) {
        return left + ".equals(" + right + ")";
      }
    } else if (metadata.dataModel().isPresent()) {
      right = sized(right, metadata.dataModel().get());
    }
    return left
        + " == "
        + (assigns && !ONE_WORD.matcher(right).matches() ? "(" + right + ")" : right);
  }

  /** A literal of type long, in the type that has its width in every data model. */
  private static String sized(String literal, DataModel model) {
    Matcher number = C_LONG.matcher(literal);
    return number.matches()
        ? number.group(1) + (model == DataModel.LP64 ? "LL" : "") + number.group(2)
        : literal;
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
        return at > 0 && OPERAND.matcher(outside).matches() ? at : -1;
      }
      depth -= c == ')' || c == ']' ? 1 : 0;
      if (depth == 0) {
        outside.append(c);
      }
      depth += c == '(' || c == '[' ? 1 : 0;
    }
    return -1;
  }
}
