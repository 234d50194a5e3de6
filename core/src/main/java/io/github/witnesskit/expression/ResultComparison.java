package io.github.witnesskit.expression;

/** Recognises a comparison whose left side is {@code \result}, with any parentheses. */
final class ResultComparison {
  private ResultComparison() {}

  static boolean matches(Lexemes tokens) {
    int at = 0;
    while (tokens.get(at).is("(")) {
      at++;
    }
    int open = at;
    if (!tokens.get(at++).isResult()) {
      return false;
    }
    for (; tokens.get(at).is(")"); at++) {
      open--;
    }
    if (!isComparison(tokens.get(at++))) {
      return false;
    }
    // The right side must reach as far as the parentheses that are still open.
    for (int depth = 0; at < tokens.count() - open; at++) {
      Lexeme token = tokens.get(at);
      depth += token.nesting();
      if (depth < 0
          || (depth == 0 && (isComparison(token) || bindsLess(token)))
          || token.is("this")) {
        return false;
      }
    }
    return true;
  }

  private static boolean isComparison(Lexeme token) {
    return switch (token.text()) {
      case "==", "!=", "<", "<=", ">", ">=" -> true;
      default -> false;
    };
  }

  private static boolean bindsLess(Lexeme token) {
    return switch (token.text()) {
      case "&", "^", "|", "&&", "||", "?", ",", "instanceof" -> true;
      default -> false;
    };
  }
}
