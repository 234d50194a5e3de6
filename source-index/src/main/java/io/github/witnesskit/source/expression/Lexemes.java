package io.github.witnesskit.source.expression;

import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.SourceLimits;
import io.github.witnesskit.source.expression.Lexeme.Kind;
import io.github.witnesskit.source.literal.Literal;
import io.github.witnesskit.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The tokens of one expression. */
public final class Lexemes {
  public static final String SIDE_EFFECT = "is a side effect";

  public static final String BAD_NUMBER = "is malformed, or too large for its type";

  private static final int DIGITS_OF_ANY_INT = 9;

  private final String text;
  private final int mostTokens;
  private final List<Lexeme> list = new ArrayList<>();

  public Lexemes(String text, int mostTokens) throws SourceException {
    if (text.length() > SourceLimits.EXPRESSION_CHARS) {
      throw exceeded(SourceLimits.EXPRESSION_CHARS, "characters");
    }
    this.text = text;
    this.mostTokens = mostTokens;
  }

  /** Adds a token, unless it is one of a side effect. The last one must be an {@link Kind#END}. */
  public void add(Kind kind, String token, int offset, boolean spaced) throws SourceException {
    addAny(kind, token, offset, spaced);
    refuseEffect(list.get(list.size() - 1));
  }

  /** Adds a token for a grammar that knows where {@code ++} is harmless: in {@code sizeof(i++)}. */
  public void addAny(Kind kind, String token, int offset, boolean spaced) throws SourceException {
    if (list.size() > mostTokens) {
      throw exceeded(mostTokens, "tokens");
    }
    list.add(new Lexeme(kind, token, offset, spaced && !list.isEmpty()));
  }

  /** Refuses a token that changes a variable, or belongs to a statement. */
  public void refuseEffect(Lexeme lexeme) throws SourceException {
    if (lexeme.kind() == Kind.PUNCTUATOR) {
      switch (lexeme.text()) {
        case "=" -> throw error(lexeme, "is an assignment; to compare, write ==");
        case "++", "--", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", ">>>=" ->
            throw error(lexeme, SIDE_EFFECT);
        case "{" -> throw error(lexeme, "starts a block or initialiser; compare each part with ==");
        case ";" -> throw error(lexeme, "ends a statement; join conditions with &&");
        default -> {}
      }
    }
  }

  /** The token of this number, or the end for any later number. */
  public Lexeme get(int index) {
    return list.get(Math.min(index, list.size() - 1));
  }

  public void replace(int index, String token) {
    Lexeme old = list.get(index);
    list.set(index, new Lexeme(old.kind(), token, old.offset(), old.spaced()));
  }

  /** The number of tokens before the end. */
  public int count() {
    return list.size() - 1;
  }

  /**
   * Whether the operator of this number has no left operand. After a parenthesis that is so only if
   * the parenthesis ends a cast to a number type of the language.
   */
  public boolean isPrefix(int index) {
    if (index == 0) {
      return true;
    }
    Lexeme before = get(index - 1);
    if (before.is(")") && index > 1) {
      return switch (get(index - 2).text()) {
        // (int) -x negates, and sizeof (int) - x subtracts.
        case "char", "short", "int", "long", "float", "double", "byte", "boolean" ->
            index < 4 || !get(index - 4).is("sizeof");
        default -> false;
      };
    }
    return before.kind() == Kind.PUNCTUATOR && !before.closesBracket();
  }

  /**
   * The value of the literal of this number, negated if a prefix {@code -} stands before it. So
   * {@code -2147483648} is an int, although {@code 2147483648} is none.
   */
  public Optional<Literal> signedValue(int index, Spelling spelling) {
    String literal = get(index).text();
    boolean isNegated = index > 0 && get(index - 1).is("-") && isPrefix(index - 1);
    Optional<Literal> negative = isNegated ? spelling.valueOf("-" + literal) : Optional.empty();
    return negative.isPresent() ? negative : spelling.valueOf(literal);
  }

  /** The offset after the blanks and comments that start here. Both languages have the same. */
  public int afterBlanks(int from) throws SourceException {
    int at = from;
    while (at < text.length()) {
      char c = text.charAt(at);
      if (" \t\f\n\r".indexOf(c) >= 0) {
        at++;
      } else if (text.startsWith("//", at)) {
        while (at < text.length() && "\n\r".indexOf(text.charAt(at)) < 0) {
          at++;
        }
      } else if (text.startsWith("/*", at)) {
        int close = text.indexOf("*/", at + 2);
        if (close < 0) {
          throw error("/*", at, "starts a comment that is not closed");
        }
        at = close + 2;
      } else {
        break;
      }
    }
    return at;
  }

  /** Whether a token is a number that may be malformed or too large, unlike {@code 42}. */
  public boolean isDoubtfulNumber(int index) {
    String number = get(index).text();
    if (get(index).kind() != Kind.NUMBER || number.equals("0")) {
      return false;
    }
    for (int i = 0; i < number.length(); i++) {
      if (number.charAt(i) < '0' || number.charAt(i) > '9') {
        return true;
      }
    }
    return number.length() > DIGITS_OF_ANY_INT || number.startsWith("0");
  }

  /** The error for a token that the grammar does not allow where it stands. */
  public SourceException unexpected(int index, String expected) {
    Lexeme found = get(index);
    return found.kind() == Kind.END
        ? refusal("the expression ends at " + character(found.offset()) + "; expected " + expected)
        : error(found, "is not allowed here; expected " + expected);
  }

  public SourceException error(Lexeme lexeme, String fault) {
    return error(lexeme.text(), lexeme.offset(), fault);
  }

  public SourceException error(String part, int offset, String fault) {
    return refusal(Printable.excerpt(part) + " at " + character(offset) + " " + fault);
  }

  public static SourceException exceeded(int limit, String unit) {
    return SourceLimits.exceeded("", "the expression", limit, unit);
  }

  private String character(int offset) {
    return "character " + (text.codePointCount(0, offset) + 1);
  }

  private static SourceException refusal(String message) {
    return new SourceException(SourceException.Kind.BAD_EXPRESSION, "", message);
  }
}
