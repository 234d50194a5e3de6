package io.github.witnesskit.source.literal;

import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The types of literals and of nondet calls: Java's nine, and two more for C. */
public enum ValueType {
  BOOLEAN("boolean", "Z"),
  BYTE("byte", "B"),
  SHORT("short", "S"),
  CHAR("char", "C"),
  INT("int", "I"),
  LONG("long", "J"),
  FLOAT("float", "F"),
  DOUBLE("double", "D"),
  STRING("String", "Ljava/lang/String;"),
  /** 32 bits. */
  UNSIGNED_INT("unsigned int", ""),
  /** 64 bits. */
  UNSIGNED_LONG("unsigned long", "");

  private static final Map<String, ValueType> BY_NAME =
      new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  static {
    for (ValueType type : EnumSet.range(BOOLEAN, STRING)) {
      BY_NAME.put(type.spelling, type);
      BY_NAME.put(type.descriptor, type);
      BY_NAME.put(type.function(), type);
    }
    BY_NAME.put("java.lang.String", STRING);
  }

  private final String spelling;
  private final String descriptor;

  ValueType(String spelling, String descriptor) {
    this.spelling = spelling;
    this.descriptor = descriptor;
  }

  /** The Java type that {@code int}, {@code I} or {@code nondetInt} names, in any letter case. */
  public static Optional<ValueType> named(String name) {
    return Optional.ofNullable(BY_NAME.get(name));
  }

  /** The Verifier's method for a Java type, such as {@code nondetInt}. */
  public String function() {
    return "nondet" + Character.toUpperCase(spelling.charAt(0)) + spelling.substring(1);
  }

  /** The JVM's descriptor, such as {@code J}; empty for C's types. */
  public String descriptor() {
    return descriptor;
  }

  public boolean isFloating() {
    return this == FLOAT || this == DOUBLE;
  }

  /** Whether it is neither boolean nor String. A char is a number. */
  public boolean isNumber() {
    return this != BOOLEAN && this != STRING;
  }

  /** The bits that a value of this type keeps, extended by its sign if it has one. */
  public long truncate(long bits) {
    return switch (this) {
      case BOOLEAN -> bits & 1;
      case BYTE -> (byte) bits;
      case SHORT -> (short) bits;
      case CHAR -> (char) bits;
      case INT -> (int) bits;
      case FLOAT, UNSIGNED_INT -> bits & 0xffffffffL;
      case LONG, DOUBLE, UNSIGNED_LONG -> bits;
      case STRING -> throw new IllegalArgumentException("a String has no bits");
    };
  }

  /** The name in source code. */
  @Override
  public String toString() {
    return spelling;
  }
}
