package io.github.witnesskit.source;

import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import java.util.Optional;

/** What a nondet call returns. {@code toString} is the type's name, for messages. */
public interface NondetType {
  /**
   * The same value in this type, if the call can return it.
   *
   * @param model tells the widths of C's types; if it is empty, the value may fit either
   */
  Optional<Value> fit(Value value, Optional<DataModel> model);

  /** The same for a literal that has no type of its own, so that 1 can be true and 0.1 a float. */
  default Optional<Value> fitUntyped(Value value, Optional<DataModel> model) {
    return fit(value, model);
  }
}
