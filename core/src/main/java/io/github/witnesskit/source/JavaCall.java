package io.github.witnesskit.source;

import static java.util.Comparator.comparingInt;

import io.github.witnesskit.Value;
import java.util.Comparator;
import java.util.Optional;

/**
 * A call of {@code Verifier.nondet*}.
 *
 * @param function such as {@code nondetInt}
 * @param type what it returns; empty for {@code nondetObject}
 * @param start the first character of the whole call
 * @param open its {@code (}
 * @param close its {@code )}
 * @param variable the variable or field that gets its result unchanged, if there is one
 * @param loopOffset for a call in the update of a {@code for}, where that loop starts; else -1
 * @param runsAt the offset that orders it in the bytecode: that of its {@code )} or, in the update
 *     of a {@code for}, of the loop's end
 */
public record JavaCall(
    String function,
    Optional<Value.Type> type,
    Position start,
    Position open,
    Position close,
    JavaScope scope,
    Optional<String> variable,
    int loopOffset,
    int runsAt) {

  /** The order of javac's bytecode. Of two loops that end together, the inner updates first. */
  static final Comparator<JavaCall> BYTECODE_ORDER =
      comparingInt(JavaCall::runsAt)
          .thenComparingInt(call -> -call.loopOffset)
          .thenComparingInt(call -> call.close.offset());

  public boolean returns(Value.Type wanted) {
    return type.orElse(null) == wanted;
  }
}
