package io.github.witnesskit.source;

import io.github.witnesskit.source.CLexer.Kind;

/** Skips what {@code #if 0} disables. Other conditions depend on the compiler's command line. */
public final class CLiveTokens {
  private CLiveTokens() {}

  /** Like {@link CLexer#next}, but from an {@code #if 0} on to the directive that ends it. */
  public static boolean next(CLexer lexer) {
    int depth = lexer.kind() == Kind.DIRECTIVE && disables(lexer.directive()) ? 1 : 0;
    while (lexer.next() && depth > 0) {
      String name = lexer.kind() == Kind.DIRECTIVE ? lexer.directive().text() : "";
      if (name.startsWith("if")) {
        depth++;
      } else if ((name.equals("endif") && --depth == 0) || (name.startsWith("el") && depth == 1)) {
        break;
      }
    }
    return lexer.kind() != Kind.END;
  }

  private static boolean disables(CLexer directive) {
    return directive.text().equals("if")
        && directive.next()
        && directive.text().equals("0")
        && !directive.next();
  }
}
