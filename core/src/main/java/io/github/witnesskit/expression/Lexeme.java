package io.github.witnesskit.expression;

/**
 * One token of an expression.
 *
 * @param offset where it starts in the expression's text
 * @param spaced whether a blank or a comment stands before it
 */
record Lexeme(Kind kind, String text, int offset, boolean spaced) {
  enum Kind {
    /** A name or a reserved word of the language. */
    WORD,
    /** A keyword of the witness format, with its backslash. */
    KEYWORD,
    NUMBER,
    /** A string or character literal. */
    QUOTED,
    PUNCTUATOR,
    END
  }

  boolean is(String other) {
    return text.equals(other);
  }

  boolean isResult() {
    return is("\\result") || is("\\return");
  }

  /** Whether the token opens a bracket (1), closes one (-1), or does neither (0). */
  int nesting() {
    return switch (text) {
      case "(", "[" -> 1;
      case ")", "]" -> -1;
      default -> 0;
    };
  }
}
