package io.github.witnesskit.boogie;

import java.util.Locale;

/**
 * The C type of an argument, as on x86-64 Linux: {@code char} is signed and {@code long} has 64
 * bits. For {@code long long} use {@link #LONG}, and for a 32-bit {@code long} use {@link #INT}.
 */
public enum CType {
  BOOL(1, "@"),
  CHAR(8, "@c"),
  SIGNED_CHAR(8, "@b"),
  UNSIGNED_CHAR(8, "@B"),
  SHORT(16, "@h"),
  UNSIGNED_SHORT(16, "@H"),
  INT(32, "@i"),
  UNSIGNED_INT(32, "@I"),
  LONG(64, "@"),
  UNSIGNED_LONG(64, "@"),
  FLOAT(32, "@f"),
  DOUBLE(64, "@"),
  LONG_DOUBLE(80, "@"),
  POINTER(64, "@");

  /** The width in LLVM, where {@code _Bool} has one bit. */
  final int bits;

  /** The placeholder through which a variable of this type is assigned. */
  final String placeholder;

  CType(int bits, String placeholder) {
    this.bits = bits;
    this.placeholder = placeholder;
  }

  /** The type that a variadic function receives. */
  CType promoted() {
    if (this == FLOAT) {
      return DOUBLE;
    }
    return bits < INT.bits ? INT : this;
  }

  boolean isFloating() {
    return this == FLOAT || this == DOUBLE || this == LONG_DOUBLE;
  }

  boolean isInteger() {
    return !isFloating() && this != POINTER;
  }

  boolean isSigned() {
    return this == CHAR || this == SIGNED_CHAR || this == SHORT || this == INT || this == LONG;
  }

  /** Whether both are one type in Boogie, which knows widths but no signedness. */
  boolean isLike(CType other) {
    return this == other || (bits == other.bits && isInteger() && other.isInteger());
  }

  boolean widensTo(CType other) {
    return bits < other.bits
        && (isInteger() ? other.isInteger() : isFloating() && other.isFloating());
  }

  /** Whether this integer type has the value. The 64-bit types take any bit pattern. */
  boolean holds(long value) {
    int unused = Long.SIZE - bits;
    return value == (isSigned() ? value << unused >> unused : value << unused >>> unused);
  }

  /** The name in messages. */
  String label() {
    return this == BOOL ? "_Bool" : name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
