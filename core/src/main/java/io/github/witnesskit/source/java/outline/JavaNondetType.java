package io.github.witnesskit.source.java.outline;

import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import io.github.witnesskit.source.JavaIndex;
import io.github.witnesskit.source.NondetType;
import java.util.Optional;

/**
 * What a method of Verifier returns.
 *
 * @param type empty for {@code nondetObject}, whose result no value states
 */
public record JavaNondetType(Optional<Value.Type> type) implements NondetType {
  /** The type of a method such as {@code nondetInt}. */
  static JavaNondetType of(String method) {
    return new JavaNondetType(Value.Type.named(method));
  }

  @Override
  public Optional<Value> fit(Value value, Optional<DataModel> model) {
    if (type.isEmpty()) {
      return Optional.empty();
    }
    return value.as(type.get());
  }

  @Override
  public Optional<Value> fitUntyped(Value value, Optional<DataModel> model) {
    if (type.isEmpty()) {
      return Optional.empty();
    }
    return JavaIndex.fitUntyped(value, type.get());
  }

  @Override
  public String toString() {
    return type.isEmpty() ? "Object" : type.get().toString();
  }
}
