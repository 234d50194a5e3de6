package io.github.witnesskit;

import io.github.witnesskit.Task.Language;
import io.github.witnesskit.literal.Conversions;
import io.github.witnesskit.literal.LiteralPrinter;
import io.github.witnesskit.literal.ValueParser;
import java.util.EnumSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A typed value that a nondet call returned. Immutable. */
public final class Value {
  /**
   * Java's nine types, and two more for C. A C value has the first of {@code INT}, {@code
   * UNSIGNED_INT}, {@code LONG} and {@code UNSIGNED_LONG} that its C type promotes to.
   */
  public enum Type {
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

    private static final Map<String, Type> BY_NAME = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    static {
      for (Type type : EnumSet.range(BOOLEAN, STRING)) {
        BY_NAME.put(type.spelling, type);
        BY_NAME.put(type.descriptor, type);
        BY_NAME.put(type.function(), type);
      }
      BY_NAME.put("java.lang.String", STRING);
    }

    private final String spelling;
    private final String descriptor;

    Type(String spelling, String descriptor) {
      this.spelling = spelling;
      this.descriptor = descriptor;
    }

    /** The Java type that {@code int}, {@code I} or {@code nondetInt} names, in any letter case. */
    public static Optional<Type> named(String name) {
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

    /** Whether this is {@code float} or {@code double}. */
    public boolean isFloating() {
      return this == FLOAT || this == DOUBLE;
    }

    /** The name in source code. */
    @Override
    public String toString() {
      return spelling;
    }
  }

  private final Type type;
  private final long bits;
  private final @Nullable String string;

  private Value(Type type, long bits, @Nullable String string) {
    this.type = type;
    this.bits = bits;
    this.string = string;
  }

  public static Value of(boolean value) {
    return ofBits(Type.BOOLEAN, value ? 1 : 0);
  }

  public static Value of(byte value) {
    return ofBits(Type.BYTE, value);
  }

  public static Value of(short value) {
    return ofBits(Type.SHORT, value);
  }

  public static Value of(char value) {
    return ofBits(Type.CHAR, value);
  }

  public static Value of(int value) {
    return ofBits(Type.INT, value);
  }

  public static Value of(long value) {
    return ofBits(Type.LONG, value);
  }

  public static Value of(float value) {
    return ofBits(Type.FLOAT, Float.floatToRawIntBits(value));
  }

  public static Value of(double value) {
    return ofBits(Type.DOUBLE, Double.doubleToRawLongBits(value));
  }

  /** A String, which may be null. */
  public static Value of(@Nullable String value) {
    return new Value(Type.STRING, 0, value);
  }

  /**
   * The value that has these raw bits, as a solver's model gives them. Bits above the type's width
   * are ignored.
   *
   * @throws IllegalArgumentException for {@link Type#STRING}
   */
  public static Value ofBits(Type type, long bits) {
    long kept =
        switch (type) {
          case BOOLEAN -> bits & 1;
          case BYTE -> (byte) bits;
          case SHORT -> (short) bits;
          case CHAR -> (char) bits;
          case INT -> (int) bits;
          case FLOAT, UNSIGNED_INT -> bits & 0xffffffffL;
          case LONG, DOUBLE, UNSIGNED_LONG -> bits;
          case STRING -> throw new IllegalArgumentException("a String has no bits");
        };
    return new Value(type, kept, null);
  }

  /**
   * Parses what {@link #text} gives; also {@code 1} and {@code 0} as booleans, and {@code nan} and
   * {@code inf}. Empty if the text is no value of the type.
   */
  public static Optional<Value> parse(Type type, String text) {
    return ValueParser.parse(type, text);
  }

  public Type type() {
    return type;
  }

  /** The number of an integer or char, 1 or 0, or the raw bits of a float. 0 for a String. */
  public long bits() {
    return bits;
  }

  /**
   * The value as event files hold it: a decimal number (also for a char), a float as {@link
   * Float#toString} prints it, or the String itself. Empty for a null String.
   */
  public Optional<String> text() {
    return Optional.ofNullable(
        switch (type) {
          case BOOLEAN -> Boolean.toString(bits != 0);
          case FLOAT -> Float.toString(Float.intBitsToFloat((int) bits));
          case DOUBLE -> Double.toString(doubleValue());
          case UNSIGNED_LONG -> Long.toUnsignedString(bits);
          case STRING -> string;
          default -> Long.toString(bits);
        });
  }

  /** A float or double exactly, or the double nearest to {@link #bits} for other types. */
  public double doubleValue() {
    return switch (type) {
      case FLOAT -> Float.intBitsToFloat((int) bits);
      case DOUBLE -> Double.longBitsToDouble(bits);
      case UNSIGNED_LONG -> Double.parseDouble(Long.toUnsignedString(bits));
      default -> (double) bits;
    };
  }

  /** The same value in another type, if that type holds it exactly. */
  public Optional<Value> as(Type other) {
    return other == type ? Optional.of(this) : Conversions.exactly(this, other);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Value that
        && type == that.type
        && bits == that.bits
        && Objects.equals(string, that.string);
  }

  @Override
  public int hashCode() {
    return Objects.hash(type.name(), bits, string);
  }

  /** The value as Java source, in ASCII: {@code 7L}, {@code '\n'}, {@code Double.NaN}. */
  public String literal() {
    return LiteralPrinter.of(this, Language.JAVA);
  }

  /** The type and the value, for people: {@code long 7}, {@code char 'a'}, {@code String null}. */
  @Override
  public String toString() {
    return type
        + " "
        + (type == Type.CHAR || type == Type.STRING ? literal() : text().orElseThrow());
  }
}
