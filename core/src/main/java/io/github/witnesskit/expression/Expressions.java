package io.github.witnesskit.expression;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.io.Failures;
import io.github.witnesskit.source.Scope;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.expression.Lexemes;
import io.github.witnesskit.source.expression.PureExpression;
import io.github.witnesskit.source.expression.c.CExpressions;
import io.github.witnesskit.source.expression.java.JavaExpressions;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Parses an expression in the language of a task. */
public final class Expressions {
  /** For a place of which nothing is known. */
  public static final Function<String, Scope.Meaning> ANY_NAME = name -> Scope.Meaning.UNKNOWN;

  private Expressions() {}

  /** Parses an expression of which no name is known, and which may call no predicate. */
  public static PureExpression parse(String text, Language language) throws InputException {
    return parse(text, language, ANY_NAME, Set.of());
  }

  /**
   * Parses an expression.
   *
   * @param names tells C's casts from parentheses
   * @param predicates what may be called, besides Java's {@code equals}
   * @throws InputException for a syntax error, a side effect or a call, or past a limit. It has no
   *     place, and its message names the character
   */
  public static PureExpression parse(
      String text, Language language, Function<String, Scope.Meaning> names, Set<String> predicates)
      throws InputException {
    try {
      return language == Language.JAVA
          ? JavaExpressions.parse(text, predicates)
          : CExpressions.parse(text, names, predicates);
    } catch (SourceException e) {
      throw Failures.of(e);
    }
  }

  /** Whether a text has the token {@code \result}. */
  public static boolean mentionsResult(String text, Language language) throws InputException {
    try {
      Lexemes tokens =
          language == Language.JAVA ? JavaExpressions.tokens(text) : CExpressions.tokens(text);
      return IntStream.range(0, tokens.count()).anyMatch(i -> tokens.get(i).isResult());
    } catch (SourceException e) {
      throw Failures.of(e);
    }
  }
}
