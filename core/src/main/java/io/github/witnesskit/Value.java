package io.github.witnesskit;

import io.github.witnesskit.source.literal.JavaLiterals;
import io.github.witnesskit.source.literal.Literal;
import io.github.witnesskit.source.literal.ValueType;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A typed value that a nondet call returned. Immutable. */
public final class Value {
  /**
   * Java's nine types, and two more for C. A C value has the first of {@code INT}, {@code
   * UNSIGNED_INT}, {@code LONG} and {@code UNSIGNED_LONG} that its C type promotes to.
   */
  public enum Type {
    BOOLEAN(ValueType.BOOLEAN),
    BYTE(ValueType.BYTE),
    SHORT(ValueType.SHORT),
    CHAR(ValueType.CHAR),
    INT(ValueType.INT),
    LONG(ValueType.LONG),
    FLOAT(ValueType.FLOAT),
    DOUBLE(ValueType.DOUBLE),
    STRING(ValueType.STRING),
    /** 32 bits. */
    UNSIGNED_INT(ValueType.UNSIGNED_INT),
    /** 64 bits. */
    UNSIGNED_LONG(ValueType.UNSIGNED_LONG);

    /** The source index defines the types, and this enum gives them their names in the API. */
    private final ValueType definition;

    Type(ValueType definition) {
      this.definition = definition;
    }

    private static Type of(ValueType definition) {
      return valueOf(definition.name());
    }

    /** The Java type that {@code int}, {@code I} or {@code nondetInt} names, in any letter case. */
    public static Optional<Type> named(String name) {
      return ValueType.named(name).map(Type::of);
    }

    /** The Verifier's method for a Java type, such as {@code nondetInt}. */
    public String function() {
      return definition.function();
    }

    /** The JVM's descriptor, such as {@code J}; empty for C's types. */
    public String descriptor() {
      return definition.descriptor();
    }

    /** Whether this is {@code float} or {@code double}. */
    public boolean isFloating() {
      return definition.isFloating();
    }

    /** The name in source code. */
    @Override
    public String toString() {
      return definition.toString();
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
    return new Value(type, type.definition.truncate(bits), null);
  }

  /**
   * Parses what {@link #text} gives; also {@code 1} and {@code 0} as booleans, and {@code nan} and
   * {@code inf}. Empty if the text is no value of the type.
   */
  public static Optional<Value> parse(Type type, String text) {
    return Literal.parse(type.definition, text).map(Value::from);
  }

  static Value from(Literal literal) {
    return new Value(Type.of(literal.type()), literal.bits(), literal.string());
  }

  Literal asLiteral() {
    return new Literal(type.definition, bits, string);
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
    return asLiteral().text();
  }

  /** A float or double exactly, or the double nearest to {@link #bits} for other types. */
  public double doubleValue() {
    return asLiteral().doubleValue();
  }

  /** The same value in another type, if that type holds it exactly. */
  public Optional<Value> as(Type other) {
    return other == type ? Optional.of(this) : asLiteral().as(other.definition).map(Value::from);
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
    return JavaLiterals.print(asLiteral());
  }

  /** The type and the value, for people: {@code long 7}, {@code char 'a'}, {@code String null}. */
  @Override
  public String toString() {
    return type
        + " "
        + (type == Type.CHAR || type == Type.STRING ? literal() : text().orElseThrow());
  }
}
