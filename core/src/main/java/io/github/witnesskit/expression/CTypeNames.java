package io.github.witnesskit.expression;

import io.github.witnesskit.expression.Lexeme.Kind;
import io.github.witnesskit.source.Scope;
import java.util.function.Function;

/** Tells where a parenthesis of a C expression holds a type. */
final class CTypeNames {
  /** What a token can be in a type. */
  enum Role {
    SPECIFIER,
    QUALIFIER,
    TAG,
    TYPEOF,
    NAME,
    OTHER;

    boolean startsType() {
      return this != NAME && this != OTHER;
    }
  }

  private final Lexemes tokens;
  private final Function<String, Scope.Meaning> names;

  /** Before this token, each parenthesis of the current row of them is known to be a cast. */
  private int castsEnd;

  CTypeNames(Lexemes tokens, Function<String, Scope.Meaning> names) {
    this.tokens = tokens;
    this.names = names;
  }

  static Role role(Lexeme token) {
    if (token.kind() != Kind.WORD) {
      return Role.OTHER;
    }
    return switch (token.text()) {
      case "void",
          "char",
          "short",
          "int",
          "long",
          "float",
          "double",
          "signed",
          "unsigned",
          "_Bool",
          "_Complex",
          "__int128",
          "__signed__",
          "__signed",
          "__float128" ->
          Role.SPECIFIER;
      case "const",
          "volatile",
          "restrict",
          "_Atomic",
          "__const",
          "__const__",
          "__volatile",
          "__volatile__",
          "__restrict",
          "__restrict__" ->
          Role.QUALIFIER;
      case "struct", "union", "enum" -> Role.TAG;
      case "typeof", "__typeof", "__typeof__" -> Role.TYPEOF;
      case "auto",
          "break",
          "case",
          "continue",
          "default",
          "do",
          "else",
          "extern",
          "for",
          "goto",
          "if",
          "inline",
          "register",
          "return",
          "sizeof",
          "static",
          "switch",
          "typedef",
          "while",
          "_Alignas",
          "_Alignof",
          "_Generic",
          "_Noreturn",
          "_Pragma",
          "_Static_assert",
          "_Thread_local",
          "__asm",
          "__asm__",
          "__attribute",
          "__attribute__" ->
          Role.OTHER;
      default -> Role.NAME;
    };
  }

  static boolean isName(Lexeme token) {
    return role(token) == Role.NAME;
  }

  /** Whether this is a parenthesis whose content can only be a type. */
  boolean startsAfter(int open) {
    if (!tokens.get(open).is("(")) {
      return false;
    }
    Lexeme first = tokens.get(open + 1);
    if (!isName(first)) {
      return role(first).startsType();
    }
    Scope.Meaning meaning = names.apply(first.text());
    if (!isOpen(meaning)) {
      return meaning == Scope.Meaning.TYPE;
    }
    // No expression goes on as (T *), (T const) or (T (*)[2]) do.
    int next = open + 2;
    boolean pointer = false;
    for (; tokens.get(next).is("*") || tokens.get(next).is("("); next++) {
      pointer = tokens.get(next).is("*");
    }
    return ((pointer || next == open + 2) && role(tokens.get(next)) == Role.QUALIFIER)
        || (pointer && (tokens.get(next).is(")") || tokens.get(next).is("[")));
  }

  /** Whether this is a name in parentheses that may be a type. */
  boolean mayBeType(int open) {
    return tokens.get(open).is("(")
        && tokens.get(open + 2).is(")")
        && isName(tokens.get(open + 1))
        && isOpen(names.apply(tokens.get(open + 1).text()));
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
    Lexeme after = tokens.get(next);
    boolean cast =
        next > open
            && (after.kind() == Kind.PUNCTUATOR
                ? after.is("!") || after.is("~") || startsAfter(next)
                : after.kind() != Kind.END);
    castsEnd = cast ? next : castsEnd;
    return cast;
  }

  private static boolean isOpen(Scope.Meaning meaning) {
    return switch (meaning) {
      case VARIABLE, OBJECT, FUNCTION, TYPE, IMPURE_MACRO -> false;
      case MACRO, UNDECLARED, UNKNOWN -> true;
    };
  }
}
