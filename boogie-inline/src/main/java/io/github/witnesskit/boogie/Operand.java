package io.github.witnesskit.boogie;

/**
 * A variable or expression with its C type: an argument that promotion can change.
 *
 * <pre>{@code
 * Operand wide = Argument.variable("x", CType.INT).widenedTo(CType.LONG);
 * InlineCode.of("assume @ > 0;").expand(wide);
 * }</pre>
 */
public sealed interface Operand extends Argument permits Terms.Value {
  /**
   * This operand with a variable that holds its promoted value, to be written instead of the
   * conversion. The caller declares and assigns it. It is unused if no conversion is needed.
   */
  Operand withTemporary(String name);

  /**
   * This operand under a widening cast, as in {@code (long) x}. The cast takes the place of the
   * promotion, so a format character still reaches the operand itself.
   *
   * @throws IllegalArgumentException unless the type is wider than the promoted type, and both are
   *     integer types or both floating types
   */
  Operand widenedTo(CType type);
}
