package io.github.witnesskit.expression;

import io.github.witnesskit.InputException;
import io.github.witnesskit.io.Limits;

/** Where the grammars of a C expression stand, and how deep they have recursed. */
final class CCursor {
  private final Lexemes tokens;
  private int depth;

  /** The number of the next token. */
  int at;

  CCursor(Lexemes tokens) {
    this.tokens = tokens;
  }

  Lexeme peek() {
    return tokens.get(at);
  }

  Lexeme take() {
    return tokens.get(at++);
  }

  void ascend() {
    depth--;
  }

  void descend() throws InputException {
    if (depth++ > Limits.C_EXPRESSION_DEPTH) {
      throw Lexemes.exceeded(Limits.C_EXPRESSION_DEPTH, "levels");
    }
  }

  void name(String expected) throws InputException {
    if (!CTypeNames.isName(peek())) {
      throw tokens.unexpected(at, expected);
    }
    at++;
  }

  void expect(String text) throws InputException {
    if (!accept(text)) {
      throw tokens.unexpected(at, text);
    }
  }

  boolean accept(String text) {
    boolean found = peek().is(text);
    at += found ? 1 : 0;
    return found;
  }
}
