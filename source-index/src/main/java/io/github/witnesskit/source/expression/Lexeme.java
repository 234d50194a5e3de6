package io.github.witnesskit.source.expression;

/**
 * One token of an expression.
 *
 * @param offset where it starts in the expression's text
 * @param spaced whether a blank or a comment stands before it
 */
public record Lexeme(Kind kind, String text, int offset, boolean spaced) {
  public enum Kind {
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

  public boolean is(String other) {
    return text.equals(other);
  }

  public boolean isResult() {
    return is("\\result") || is("\\return");
  }

  public boolean opensBracket() {
    return is("(") || is("[");
  }

  public boolean closesBracket() {
    return is(")") || is("]");
  }

  /** Whether it is a number, a character or a string. */
  public boolean isLiteral() {
    return kind == Kind.NUMBER || kind == Kind.QUOTED;
  }
}
