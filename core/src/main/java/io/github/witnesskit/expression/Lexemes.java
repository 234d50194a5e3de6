package io.github.witnesskit.expression;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.expression.Lexeme.Kind;
import io.github.witnesskit.io.Limits;
import io.github.witnesskit.io.Printable;
import java.util.ArrayList;
import java.util.List;

/** The tokens of one expression. It refuses those that no pure expression of any language has. */
final class Lexemes {
  static final String SIDE_EFFECT = "is a side effect";

  private final String text;
  private final List<Lexeme> list = new ArrayList<>();

  Lexemes(String text) throws InputException {
    if (text.length() > Limits.WITNESS_TEXT_CHARS) {
      throw exceeded(Limits.WITNESS_TEXT_CHARS, "characters");
    }
    this.text = text;
  }

  /** Adds a token. The last one must be an {@link Kind#END}. */
  void add(Kind kind, String token, int offset, boolean spaced) throws InputException {
    if (list.size() > Limits.EXPRESSION_TOKENS) {
      throw exceeded(Limits.EXPRESSION_TOKENS, "tokens");
    }
    Lexeme lexeme = new Lexeme(kind, token, offset, spaced && !list.isEmpty());
    if (kind == Kind.PUNCTUATOR) {
      switch (token) {
        case "=" -> throw error(lexeme, "is an assignment; to compare, write ==");
        case "++", "--", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", ">>>=" ->
            throw error(lexeme, SIDE_EFFECT);
        case "{" -> throw error(lexeme, "starts a block or initialiser; compare each part with ==");
        case ";" -> throw error(lexeme, "ends a statement; join conditions with &&");
        default -> {}
      }
    }
    list.add(lexeme);
  }

  /** The token of this number, or the end for any later number. */
  Lexeme get(int index) {
    return list.get(Math.min(index, list.size() - 1));
  }

  void replace(int index, String token) {
    Lexeme old = list.get(index);
    list.set(index, new Lexeme(old.kind(), token, old.offset(), old.spaced()));
  }

  /** The number of tokens before the end. */
  int count() {
    return list.size() - 1;
  }

  /**
   * Whether the operator of this number has no left operand. After a parenthesis that is so only if
   * the parenthesis ends a cast to a number type of the language.
   */
  boolean isPrefix(int index) {
    if (index == 0) {
      return true;
    }
    Lexeme before = get(index - 1);
    if (before.is(")") && index > 1) {
      return switch (get(index - 2).text()) {
        case "char", "short", "int", "long", "float", "double", "byte", "boolean" ->
            index < 4 || !get(index - 4).is("sizeof");
        default -> false;
      };
    }
    return before.kind() == Kind.PUNCTUATOR && before.nesting() >= 0;
  }

  /** The offset after the blanks and comments that start here. Both languages have the same. */
  int afterBlanks(int from) throws InputException {
    int at = from;
    while (at < text.length()) {
      char c = text.charAt(at);
      if (c == ' ' || c == '\t' || c == '\f' || c == '\n' || c == '\r') {
        at++;
      } else if (c == '/' && text.startsWith("//", at)) {
        while (at < text.length() && text.charAt(at) != '\n' && text.charAt(at) != '\r') {
          at++;
        }
      } else if (c == '/' && text.startsWith("/*", at)) {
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

  /** The error for a token that the grammar does not allow where it stands. */
  InputException unexpected(int index, String expected) {
    Lexeme found = get(index);
    return found.kind() == Kind.END
        ? refusal("the expression ends at " + character(found.offset()) + "; expected " + expected)
        : error(found, "is not allowed here; expected " + expected);
  }

  InputException error(Lexeme lexeme, String fault) {
    return error(lexeme.text(), lexeme.offset(), fault);
  }

  InputException error(String part, int offset, String fault) {
    return refusal(Printable.excerpt(part) + " at " + character(offset) + " " + fault);
  }

  static InputException exceeded(int limit, String unit) {
    return Limits.exceeded(Place.NONE, "the expression", limit, unit);
  }

  private String character(int offset) {
    return "character " + (text.codePointCount(0, offset) + 1);
  }

  private static InputException refusal(String message) {
    return new InputException(Code.BAD_CONSTRAINT, Place.NONE, message);
  }
}
