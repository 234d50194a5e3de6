package io.github.witnesskit.source;

import io.github.witnesskit.source.literal.ValueType;

/** What a nondet call returns. {@code toString} is the type's name, for messages. */
public sealed interface NondetType permits CNondetType, NondetType.OfJava, NondetType.Unknown {
  /** The type of a Verifier's method such as {@code nondetInt}. */
  static NondetType ofJavaMethod(String name) {
    ValueType type = ValueType.named(name).orElse(null);
    return type == null ? Unknown.OBJECT : new OfJava(type);
  }

  /** A primitive type of Java, or String. */
  record OfJava(ValueType type) implements NondetType {
    @Override
    public String toString() {
      return type.toString();
    }
  }

  /** A result whose exact type the source does not tell. */
  enum Unknown implements NondetType {
    /** That of Java's {@code nondetObject}, which no value states. */
    OBJECT,
    /** That of a C function to which neither its declaration nor its name gives a type. */
    NUMBER;

    @Override
    public String toString() {
      return this == OBJECT ? "Object" : "a number";
    }
  }
}
