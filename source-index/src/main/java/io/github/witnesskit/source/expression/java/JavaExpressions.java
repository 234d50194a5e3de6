package io.github.witnesskit.source.expression.java;

import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.expression.Lexeme;
import io.github.witnesskit.source.expression.Lexemes;
import io.github.witnesskit.source.expression.Mentions;
import io.github.witnesskit.source.expression.PureExpression;
import io.github.witnesskit.source.expression.Spelling;
import io.github.witnesskit.source.literal.JavaLiterals;
import io.github.witnesskit.source.literal.Literal;
import io.github.witnesskit.source.literal.ValueType;
import io.github.witnesskit.text.Printable;
import java.util.Optional;
import java.util.Set;

/** Parses a Java expression of a witness. */
public final class JavaExpressions {
  private static final Spelling SPELLING =
      new Spelling() {
        @Override
        public Optional<Literal> valueOf(String literal) {
          return JavaLiterals.parse(literal);
        }

        @Override
        public String escape(int codePoint) {
          StringBuilder escapes = new StringBuilder();
          for (char unit : Character.toChars(codePoint)) {
            escapes.append(Printable.unicodeEscape(unit));
          }
          return escapes.toString();
        }
      };

  private JavaExpressions() {}

  /**
   * Parses an expression.
   *
   * @param predicates what may be called, besides {@code equals}
   * @throws SourceException for a syntax error, a side effect or a call, or past a limit. Its
   *     message names the character
   */
  public static PureExpression parse(String text, Set<String> predicates) throws SourceException {
    Lexemes tokens = tokens(text);
    Mentions mentions = new Mentions(tokens);
    new Grammar(tokens, mentions, predicates).check();
    return new PureExpression(mentions, SPELLING);
  }

  /** The tokens of a text, which need not be a well-formed expression. */
  public static Lexemes tokens(String text) throws SourceException {
    Lexemes tokens = Scanner.of(text);
    for (int i = 0; i < tokens.count(); i++) {
      if (tokens.isDoubtfulNumber(i)) {
        checkNumber(tokens, i);
      }
    }
    return tokens;
  }

  /** Refuses a number that a compiler refuses. */
  private static void checkNumber(Lexemes tokens, int index) throws SourceException {
    Lexeme number = tokens.get(index);
    Optional<Literal> value = tokens.signedValue(index, SPELLING);
    if (value.isEmpty()) {
      throw tokens.error(number, Lexemes.BAD_NUMBER);
    }
    boolean hasSuffixL = number.text().endsWith("l") || number.text().endsWith("L");
    if (value.get().type() == ValueType.LONG && !hasSuffixL) {
      throw tokens.error(number, "is too large for an int; write L after it");
    }
  }
}
