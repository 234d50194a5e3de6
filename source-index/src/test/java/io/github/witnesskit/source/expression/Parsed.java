package io.github.witnesskit.source.expression;

import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.source.Scope;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.expression.c.CExpressions;
import io.github.witnesskit.source.expression.java.JavaExpressions;
import java.util.Set;
import java.util.function.Function;

/** What the parser makes of a text. */
final class Parsed {
  private Parsed() {}

  static PureExpression of(String text, Language language) throws SourceException {
    return of(text, language, name -> Scope.Meaning.UNKNOWN, Set.of());
  }

  static PureExpression of(
      String text, Language language, Function<String, Scope.Meaning> names, Set<String> predicates)
      throws SourceException {
    return language == Language.C
        ? CExpressions.parse(text, names, predicates)
        : JavaExpressions.parse(text, predicates);
  }

  static String code(String text, Language language) throws SourceException {
    return of(text, language).code((keyword, operands) -> keyword.name() + operands);
  }

  static SourceException refusal(String text, Language language) {
    return assertThrows(SourceException.class, () -> of(text, language), text);
  }
}
