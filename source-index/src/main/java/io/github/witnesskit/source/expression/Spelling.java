package io.github.witnesskit.source.expression;

import io.github.witnesskit.source.literal.Literal;
import java.util.Optional;

/** What a parsed expression needs to know of its language. */
public interface Spelling {
  /** The value of a literal with its sign, unless that depends on the compiler. */
  Optional<Literal> valueOf(String literal);

  /** The escape for a code point of a name or literal that is not visible ASCII. */
  String escape(int codePoint);
}
