package io.github.witnesskit.expression;

import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task.Language;

/** What the parser makes of a text. */
final class Parsed {
  private Parsed() {}

  static String code(String text, Language language) throws InputException {
    return PureExpression.parse(text, language)
        .code((keyword, operands) -> keyword.name() + operands);
  }

  static Diagnostic refusal(String text, Language language) {
    return assertThrows(InputException.class, () -> PureExpression.parse(text, language), text)
        .diagnostic();
  }
}
