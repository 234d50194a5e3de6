package io.github.witnesskit.boogie;

import static java.util.Objects.requireNonNull;

import java.util.Optional;

/**
 * What takes the place of one placeholder. Arguments are immutable and fit any encoding.
 *
 * <p>The factories throw {@link IllegalArgumentException} for a name that cannot be a Boogie
 * identifier. A name that is a Boogie keyword gets {@code _} appended.
 */
public sealed interface Argument
    permits Operand, Terms.IntegerConstant, Terms.FloatConstant, Terms.Address, Terms.Text {

  /** A Boogie variable that holds a C value. */
  static Operand variable(String name, CType type) {
    return new Terms.Value(Syntax.name(name), type, type.promoted(), Optional.empty());
  }

  /**
   * A Boogie expression that yields a C value. It is not checked, but put in parentheses wherever
   * an operator of the format could split it.
   */
  static Operand expression(String boogie, CType type) {
    return new Terms.Value(Syntax.operand(boogie), type, type.promoted(), Optional.empty());
  }

  /** An {@code int} constant. As in C, a character constant is one too. */
  static Argument constant(int value) {
    return constant(value, CType.INT);
  }

  /** A {@code long} constant. */
  static Argument constant(long value) {
    return constant(value, CType.LONG);
  }

  /** A {@code double} or {@code float} constant. */
  static Argument constant(double value) {
    return new Terms.FloatConstant(value);
  }

  /**
   * A constant of an integer type. For {@code unsigned long} the 64 bits are read as unsigned.
   *
   * @throws IllegalArgumentException if the type is no integer type or lacks this value
   */
  static Argument constant(long value, CType type) {
    if (!type.isInteger()) {
      throw new IllegalArgumentException(type.label() + " is not an integer type");
    }
    if (!type.holds(value)) {
      throw new IllegalArgumentException(value + " is out of the range of " + type.label());
    }
    return new Terms.IntegerConstant(value, type);
  }

  /** The null pointer. */
  static Argument nullPointer() {
    return new Terms.Address("$0.ref");
  }

  /** A function, by its linker name, which is changed as for a {@link #global}. */
  static Argument function(String name) {
    return global(name);
  }

  /**
   * The address of a global, by its linker name. As in SMACK, {@code @} becomes a dot, and blanks,
   * brackets and {@code \:|"-;} become underscores. A global's value is a {@link #variable}.
   */
  static Argument global(String name) {
    return new Terms.Address(Syntax.symbol(name));
  }

  /** Text of unknown type, such as C source. It suits any placeholder and is inserted as it is. */
  static Argument text(String text) {
    return new Terms.Text(requireNonNull(text));
  }
}
