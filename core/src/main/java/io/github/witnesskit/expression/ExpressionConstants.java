package io.github.witnesskit.expression;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.expression.Lexeme.Kind;
import io.github.witnesskit.literal.LiteralParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Checks the numbers of an expression, and gives the values of its literals. */
final class ExpressionConstants {
  private ExpressionConstants() {}

  static List<Value> of(Lexemes tokens, Language language) {
    List<Value> values = new ArrayList<>();
    for (int i = 0; i < tokens.count(); i++) {
      Kind kind = tokens.get(i).kind();
      if (kind == Kind.NUMBER || kind == Kind.QUOTED) {
        value(tokens, i, language).ifPresent(values::add);
      }
    }
    return List.copyOf(values);
  }

  /** Refuses a number that a compiler refuses. */
  static void checkNumbers(Lexemes tokens, Language language) throws InputException {
    for (int i = 0; i < tokens.count(); i++) {
      Lexeme token = tokens.get(i);
      if (token.kind() == Kind.NUMBER && !isSmallDecimal(token.text())) {
        String number = token.text().toLowerCase(Locale.ROOT);
        Optional<Value> value = value(tokens, i, language);
        if (language == Language.C
            ? !Forms.C_FLOAT.matcher(number).matches()
                && (value.isEmpty() || value.get().type().isFloating())
            : value.isEmpty()) {
          throw tokens.error(token, "is malformed, or too large for its type");
        }
        if (language == Language.JAVA
            && value.get().type() == Value.Type.LONG
            && !number.endsWith("l")) {
          throw tokens.error(token, "is too large for an int; write L after it");
        }
      }
    }
  }

  private static Optional<Value> value(Lexemes tokens, int index, Language language) {
    String text = tokens.get(index).text();
    Optional<Value> signed =
        isNegated(tokens, index) ? LiteralParser.parse("-" + text, language) : Optional.empty();
    return signed.isPresent() ? signed : LiteralParser.parse(text, language);
  }

  private static boolean isNegated(Lexemes tokens, int index) {
    return index > 0 && tokens.get(index - 1).is("-") && tokens.isPrefix(index - 1);
  }

  private static boolean isSmallDecimal(String number) {
    for (int i = 0; i < number.length(); i++) {
      if (number.charAt(i) < '0' || number.charAt(i) > '9') {
        return false;
      }
    }
    return number.length() == 1 || (number.length() <= 9 && number.charAt(0) != '0');
  }

  /** Loaded only for a number that is no small decimal. */
  private static final class Forms {
    /** C takes any such literal, also a {@code long double} and one that is out of range. */
    static final Pattern C_FLOAT =
        Pattern.compile(
            "(?:(?=.*[.e])(?:\\d++\\.?+\\d*+|\\.\\d++)(?:e[-+]?+\\d++)?+"
                + "|0x(?:[0-9a-f]++\\.?+[0-9a-f]*+|\\.[0-9a-f]++)p[-+]?+\\d++)[fl]?+");
  }
}
