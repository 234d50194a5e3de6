package io.github.witnesskit.boogie;

/**
 * How C's numbers are modelled in Boogie.
 *
 * @param bitVectors integers are {@code bv32} and so on, rather than unbounded
 * @param ieeeFloats floating types are Boogie's IEEE 754 types, rather than one uninterpreted type
 */
public record Encoding(boolean bitVectors, boolean ieeeFloats) {
  /** SMACK's default: unbounded integers and uninterpreted floats. */
  public static final Encoding INTEGER = new Encoding(false, false);

  /** SMACK's {@code -bit-precise -float}: bit-vectors and IEEE 754 floats. */
  public static final Encoding BIT_VECTOR = new Encoding(true, true);

  /** The name of the Boogie type that models a C type, such as {@code i32} or {@code bvfloat}. */
  public String typeName(CType type) {
    return switch (type) {
      case POINTER -> "ref";
      case FLOAT -> ieeeFloats ? "bvfloat" : "float";
      case DOUBLE -> ieeeFloats ? "bvdouble" : "float";
      case LONG_DOUBLE -> ieeeFloats ? "bvlongdouble" : "float";
      default -> (bitVectors ? "bv" : "i") + type.bits;
    };
  }

  /**
   * Declarations of the types, conversions and constants that an expansion can mention, under
   * SMACK's names. A stand-alone program needs them; one that has SMACK's own prelude does not.
   */
  public String prelude() {
    return Prelude.of(this);
  }

  /** The name of the function that widens one type to another. */
  String conversion(CType from, CType to) {
    String operation = from.isFloating() ? "$fpext" : from.isSigned() ? "$sext" : "$zext";
    return operation + "." + typeName(from) + "." + typeName(to);
  }
}
