package io.github.witnesskit;

import io.github.witnesskit.text.Printable;

/** What the model's constructors demand of their arguments. Each method returns its argument. */
final class Checks {
  private Checks() {}

  static int thread(int number) {
    if (number < 0) {
      throw new IllegalArgumentException("threads count from 0, so there is no thread " + number);
    }
    return number;
  }

  /** A name in C or Java. */
  static String identifier(String name) {
    boolean valid = !name.isEmpty() && Character.isJavaIdentifierStart(name.codePointAt(0));
    for (int i = 0; valid && i < name.length(); i = name.offsetByCodePoints(i, 1)) {
      int c = name.codePointAt(i);
      valid = Character.isJavaIdentifierPart(c) && !Character.isIdentifierIgnorable(c);
    }
    if (!valid) {
      throw new IllegalArgumentException(Printable.excerpt(name) + " is no identifier");
    }
    return name;
  }

  /** A C type: words, stars and array sizes. */
  static String type(String text) {
    if (!text.matches("[A-Za-z_][\\w *\\[\\]]*+")) {
      throw new IllegalArgumentException(Printable.excerpt(text) + " is no name of a type");
    }
    return text;
  }

  /** An identifier, or several joined by {@code ::}, as in JBMC's {@code anonlocal::1i}. */
  static String variable(String name) {
    identifier(name.replace("::", "_"));
    identifier(name.substring(0, name.offsetByCodePoints(0, 1)));
    return name;
  }
}
