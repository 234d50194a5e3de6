package io.github.witnesskit.graphml.spelling;

import static java.util.stream.Collectors.joining;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.text.Printable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The text of an edge's assumption. C's is an expression, such as {@code \result == 42;}. Java's is
 * what wit4java can read: {@code \result = 42;} or {@code \result.equals("a");}.
 */
public final class Assumptions {
  /** The likes of {@code x = -1.5} and {@code x == true}: no suffix, exponent or octal number. */
  private static final Pattern SAFE_FOR_WIT4JAVA =
      Pattern.compile(
          "[^=]++==?+ (?:-?+(?!0\\d)\\d*+\\.?+\\d*+|true|false|null|(?:Double\\.)?NaN|-?Infinity)");

  /** The strings that {@link #protect} is for, as in {@code x.equals("a;")}. */
  private static final Pattern MISREAD_STRING =
      Pattern.compile("(?s).*(;|\\(\"null|\\(\"Double\\.NaN)\"\\)");

  private Assumptions() {}

  public static String write(Constraint constraint, Language language) {
    if (language == Language.JAVA && constraint instanceof Constraint.Result result) {
      return forWit4java("\\result", result.value());
    }
    if (language == Language.JAVA && constraint instanceof Constraint.Variable variable) {
      return forWit4java(variable.name(), variable.value());
    }
    return constraint.text(language) + ";";
  }

  /**
   * Reads {@code x = 1; y = 2;} as {@code (x == 1) && (y == 2)}. Empty if the assumption is just
   * {@code true}.
   */
  public static Optional<Constraint> read(String text, Metadata metadata) {
    Language language = metadata.language();
    List<String> parts =
        split(text).stream()
            .filter(part -> !part.equals("true") && !part.equals("1"))
            .map(part -> Comparisons.of(part, metadata))
            .toList();
    if (parts.size() > 1) {
      return Optional.of(
          new Constraint.Expression(parts.stream().collect(joining(") && (", "(", ")"))));
    }
    return parts.stream()
        .findFirst()
        .map(part -> Constraint.parse(part, language))
        .map(read -> language == Language.JAVA ? untyped(read) : read);
  }

  /** wit4java gives each literal the type of its call. */
  private static Constraint untyped(Constraint constraint) {
    if (constraint instanceof Constraint.Result result) {
      return new Constraint.Result(result.value(), false);
    }
    if (constraint instanceof Constraint.Variable variable) {
      return new Constraint.Variable(variable.name(), variable.value(), false);
    }
    return constraint;
  }

  /** Whether wit4java takes the value from this text that a Java compiler would. */
  public static boolean suitsWit4java(String text, Value value) {
    String only = split(text).get(0);
    if (isStringLiteral(value)) {
      return only.contains(".equals(\"") && !MISREAD_STRING.matcher(only).matches();
    }
    return SAFE_FOR_WIT4JAVA.matcher(only).matches();
  }

  private static String forWit4java(String variable, Value value) {
    if (isStringLiteral(value)) {
      return variable + ".equals(" + protect(value.literal()) + ");";
    }
    if (value.type().isFloating()) {
      return variable + " = " + plain(value.doubleValue()) + ";";
    }
    return variable + " = " + value.text().orElse("null") + ";";
  }

  /** Whether it is a string other than null. */
  private static boolean isStringLiteral(Value value) {
    return value.type() == Value.Type.STRING && value.text().isPresent();
  }

  /** A float widens exactly, so the text is right whichever type a reader gives it. */
  private static String plain(double number) {
    String text = Double.toString(number);
    if (text.indexOf('E') < 0) {
      return text;
    }
    String digits = new BigDecimal(text).stripTrailingZeros().toPlainString();
    return digits.indexOf('.') < 0 ? digits + ".0" : digits;
  }

  /** wit4java strips a final semicolon and rewrites two words, unless their end is an escape. */
  private static String protect(String literal) {
    boolean rewritten = literal.equals("\"null\"") || literal.equals("\"Double.NaN\"");
    if (!rewritten && !literal.endsWith(";\"")) {
      return literal;
    }
    int last = literal.length() - 2;
    return literal.substring(0, last) + Printable.unicodeEscape(literal.charAt(last)) + "\"";
  }

  /** The parts between the semicolons that are not in a literal. */
  public static List<String> split(String text) {
    List<String> parts = new ArrayList<>();
    char quote = 0;
    int start = 0;
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if (quote != 0) {
        if (c == '\\') {
          at++;
        } else if (c == quote) {
          quote = 0;
        }
      } else if (c == '"' || c == '\'') {
        quote = c;
      } else if (c == ';') {
        parts.add(text.substring(start, at).strip());
        start = at + 1;
      }
    }
    parts.add(text.substring(start).strip());
    parts.removeIf(String::isEmpty);
    return parts;
  }
}
