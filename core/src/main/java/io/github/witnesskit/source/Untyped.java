package io.github.witnesskit.source;

import io.github.witnesskit.Value;
import java.util.Optional;

/** Reads a value whose own type means nothing, as that of a literal in Java's GraphML. */
public final class Untyped {
  private Untyped() {}

  /** The value in a call's type, exactly or by its text: 1 can be true, and 0.1 a float. */
  public static Optional<Value> as(Value value, Value.Type type) {
    Optional<Value> exact = value.as(type);
    return exact.isPresent() || type == Value.Type.STRING
        ? exact
        : value.text().flatMap(text -> Value.parse(type, text));
  }
}
