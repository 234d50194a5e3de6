package io.github.witnesskit.source.c.read;

import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.c.CKeywords;
import io.github.witnesskit.source.c.CKeywords.Role;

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
    int pointers = 0;
    for (reader.specifiers.skipAttributes(); isPrefix(); reader.specifiers.skipAttributes()) {
      pointers += tokens.is("*") ? 1 : 0;
      tokens.skip();
    }
    Declarator inner = innermost();
    StringBuilder derived = new StringBuilder(inner.derived);
    int parameters = inner.parameters;
    while (tokens.is("(") || (tokens.is("[") && !tokens.is(tokens.at + 1, "["))) {
      parameters = derived.length() == 0 && tokens.is("(") ? tokens.at : parameters;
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
    while (tokens.role(tokens.at) == Role.ASM || reader.isStrange(tokens.at)) {
      tokens.skip();
      tokens.accept("(");
      altered |= reader.specifiers.skipAttributes();
    }
    return altered ? DeclaredType.UNKNOWN : specified;
  }

  /** A star, a qualifier, or a macro for one. */
  private boolean isPrefix() {
    int next = tokens.at + 1;
    if (!reader.isStrange(tokens.at)) {
      return tokens.is("*") || tokens.role(tokens.at) == Role.QUALIFIER;
    }
    // Of two names, the declared one is that which is no macro or extension, or that with a body.
    return tokens.is(next, "*")
        || (tokens.isName(next)
            && reader.meaning(next) != Meaning.MACRO
            && (reader.meaning(tokens.at) == Meaning.MACRO
                || (tokens.is(next + 1, "(") && tokens.is(tokens.after(next + 1), "{"))
                || CKeywords.mayBePredefined(tokens.text())));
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
