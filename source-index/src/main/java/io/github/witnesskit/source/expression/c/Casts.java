package io.github.witnesskit.source.expression.c;

import io.github.witnesskit.source.Scope;
import io.github.witnesskit.source.c.lex.CKeywords;
import io.github.witnesskit.source.c.lex.CKeywords.Role;
import io.github.witnesskit.source.expression.Lexeme;
import io.github.witnesskit.source.expression.Lexeme.Kind;
import io.github.witnesskit.source.expression.Lexemes;
import java.util.function.Function;

/**
 * Tells where a parenthesis of a C expression holds a type. Without the headers, the {@code T} of
 * {@code (T)} may be a type or a variable, and only the tokens around it can show which.
 */
final class Casts {
  private final Lexemes tokens;
  private final Function<String, Scope.Meaning> names;

  /** Before this token, each parenthesis of the current row of them is known to be a cast. */
  private int castsEnd;

  Casts(Lexemes tokens, Function<String, Scope.Meaning> names) {
    this.tokens = tokens;
    this.names = names;
  }

  static boolean isName(Lexeme token) {
    return token.kind() == Kind.WORD && roleOf(token) == Role.NONE;
  }

  static Role roleOf(Lexeme token) {
    return CKeywords.roleOf(token.text());
  }

  /** Whether a token is a keyword that can be part of a cast's type. */
  static boolean isTypeWord(Lexeme token) {
    return switch (roleOf(token)) {
      case TYPE, QUALIFIER, TAG, TYPEOF -> true;
      default -> false;
    };
  }

  /** Whether this is a parenthesis whose content can only be a type. */
  boolean opensType(int open) {
    if (!tokens.get(open).is("(")) {
      return false;
    }
    Lexeme first = tokens.get(open + 1);
    if (!isName(first)) {
      return isTypeWord(first);
    }
    Scope.Meaning meaning = names.apply(first.text());
    if (!mayBeEither(meaning)) {
      return meaning == Scope.Meaning.TYPE;
    }
    int next = open + 2;
    while (tokens.get(next).is("*") || tokens.get(next).is("(")) {
      next++;
    }
    Lexeme after = tokens.get(next);
    boolean isQualified = roleOf(after) == Role.QUALIFIER;
    // No expression goes on as (T const), (T *const), (T *), (T (*)[2]) or (T *[2]) do.
    if (next == open + 2) {
      return isQualified;
    }
    boolean lacksOperand = isQualified || after.is(")") || after.is("[");
    return tokens.get(next - 1).is("*") && lacksOperand;
  }

  /** Whether this is a name in parentheses that may be a type. */
  boolean mayBeType(int open) {
    return tokens.get(open).is("(")
        && tokens.get(open + 2).is(")")
        && isName(tokens.get(open + 1))
        && mayBeEither(names.apply(tokens.get(open + 1).text()));
  }

  /**
   * Whether what follows shows a name in parentheses to be a type, as in {@code (T) x} and {@code
   * (T)(U) x}. {@code (T) -x} is not shown to be a cast, and is pure in either reading.
   */
  boolean isCast(int open) {
    if (open < castsEnd) {
      return mayBeType(open);
    }
    int next = open;
    while (mayBeType(next)) {
      next += 3;
    }
    if (next == open || !startsOperand(next)) {
      return false;
    }
    castsEnd = next;
    return true;
  }

  /** Whether a token can start an operand, and cannot continue one. */
  private boolean startsOperand(int index) {
    Lexeme token = tokens.get(index);
    if (token.kind() != Kind.PUNCTUATOR) {
      return token.kind() != Kind.END;
    }
    return token.is("!") || token.is("~") || token.is("{") || opensType(index);
  }

  private static boolean mayBeEither(Scope.Meaning meaning) {
    return switch (meaning) {
      case VARIABLE, OBJECT, FUNCTION, TYPE, IMPURE_MACRO -> false;
      case MACRO, UNDECLARED, OUT_OF_SCOPE, UNKNOWN -> true;
    };
  }
}
