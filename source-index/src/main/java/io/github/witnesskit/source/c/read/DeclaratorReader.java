package io.github.witnesskit.source.c.read;

import io.github.witnesskit.source.c.lex.CKeywords;
import io.github.witnesskit.source.c.lex.CKeywords.Role;

/** Reads declarators, such as {@code *p[3]} or {@code (*f)(int)}. */
final class DeclaratorReader {
  static final int NONE = -1;

  /**
   * One declarator.
   *
   * @param name empty if it has none
   * @param derived as in {@link DeclaredType}
   * @param parameters the index of the {@code (} of the declared function, or {@link #NONE}
   */
  record Declarator(String name, String derived, int parameters) {
    boolean isFunction() {
      return parameters != NONE;
    }
  }

  private final UnitReader reader;
  private final Tokens tokens;

  DeclaratorReader(UnitReader reader, Tokens tokens) {
    this.reader = reader;
    this.tokens = tokens;
  }

  Declarator read() {
    int pointers = pointers();
    Declarator inner = innermost();
    StringBuilder derived = new StringBuilder(inner.derived);
    int parameters = inner.parameters;
    while (isListOrSizeNext()) {
      // Of the two lists in (*f(int a))(int), the one at the name has the parameters.
      if (derived.isEmpty() && tokens.is("(")) {
        parameters = tokens.at;
      }
      derived.append(tokens.text());
      if (!tokens.accept("(")) {
        reader.expressions.group();
      }
    }
    derived.append("*".repeat(pointers));
    derived.setLength(Math.min(derived.length(), DeclaredType.MOST_DERIVATIONS));
    return new Declarator(inner.name, derived.toString(), parameters);
  }

  /**
   * Passes what can follow a declarator: attributes, an assembler name, and macros for those.
   * Returns the type of the specifiers, or an unknown one if an attribute changes it.
   */
  DeclaredType skipSuffixes(DeclaredType specified) {
    boolean altered = reader.specifiers.skipAttributes();
    while (tokens.role(tokens.at) == Role.ASM || reader.isUndeclaredOrMacro(tokens.at)) {
      tokens.skip();
      tokens.accept("(");
      altered |= reader.specifiers.skipAttributes();
    }
    return altered ? DeclaredType.UNKNOWN : specified;
  }

  /** Passes what stands before the name, such as {@code *const *}, and counts the stars. */
  private int pointers() {
    int stars = 0;
    reader.specifiers.skipAttributes();
    while (isPrefixNext()) {
      if (tokens.is("*")) {
        stars++;
      }
      tokens.skip();
      reader.specifiers.skipAttributes();
    }
    return stars;
  }

  /** Whether {@code (int)} or {@code [3]} is next, and not the attribute {@code [[unused]]}. */
  private boolean isListOrSizeNext() {
    return tokens.isEither(tokens.at, "(", "[") && !tokens.are(tokens.at, "[", "[");
  }

  /** A star, a qualifier, or a macro for one. */
  private boolean isPrefixNext() {
    int next = tokens.at + 1;
    if (!reader.isUndeclaredOrMacro(tokens.at)) {
      return tokens.is("*") || tokens.role(tokens.at).isModifier();
    }
    if (!tokens.isName(next)) {
      return tokens.is(next, "*"); // int *FAR *p;
    }
    // Of two names, the declared one is that which is no macro or extension: int *__ptr64 p;
    if (reader.isMacro(next)) {
      return false;
    }
    if (reader.isMacro(tokens.at) || CKeywords.mayBePredefined(tokens.text())) {
      return true;
    }
    // Or it is that with a body: int *API f(void) {...}
    return tokens.is(next + 1, "(") && tokens.is(tokens.after(next + 1), "{");
  }

  private Declarator innermost() {
    if (tokens.isName(tokens.at)) {
      return new Declarator(tokens.text(tokens.at++), "", NONE);
    }
    if (!tokens.is("(")) {
      return new Declarator("", "", NONE);
    }
    int after = tokens.after(tokens.at++);
    Declarator inner = read();
    tokens.at = after;
    return inner;
  }
}
