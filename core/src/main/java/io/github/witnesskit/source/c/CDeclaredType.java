package io.github.witnesskit.source.c;

import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.source.CNondetType;
import java.util.List;
import java.util.Optional;

/**
 * A declared type, with its typedefs resolved and without its qualifiers.
 *
 * @param derived from the outside in: {@code *} for a pointer to, {@code [} for an array of, and
 *     {@code (} for a function that returns
 * @param base such as {@code unsigned long}, {@code struct s}, or the name of a type of an unread
 *     header; empty if it is unknown
 */
record CDeclaredType(String derived, String base) {
  static final CDeclaredType UNKNOWN = new CDeclaredType("", "");

  /** Of a longer chain only the outer part is kept. */
  static final int MOST_DERIVATIONS = 32;

  /** The type that keywords such as {@code long unsigned int} spell, in any order. */
  static CDeclaredType spelled(List<String> keywords) {
    if (keywords.contains("__auto_type")
        || keywords.contains("_Complex")
        || keywords.contains("__complex__")) {
      return UNKNOWN;
    }
    String size = "int";
    for (String word : List.of("void", "_Bool", "char", "short", "float", "double", "__int128")) {
      size = keywords.contains(word) ? word : size;
    }
    int firstLong = keywords.indexOf("long");
    if (firstLong >= 0) {
      boolean twice = firstLong != keywords.lastIndexOf("long");
      size = size.equals("double") ? "long double" : twice ? "long long" : "long";
    }
    if (keywords.contains("unsigned")) {
      return new CDeclaredType("", "unsigned " + size);
    }
    return new CDeclaredType("", size.equals("char") && keywords.size() > 1 ? "signed char" : size);
  }

  static CDeclaredType of(CNondetType type) {
    return type == CNondetType.POINTER
        ? new CDeclaredType("*", "void")
        : new CDeclaredType("", type.toString());
  }

  /** The type that a declarator makes of this one. */
  CDeclaredType derive(String outer) {
    String all = outer + derived;
    if (all.length() >= MOST_DERIVATIONS) {
      return new CDeclaredType(all.substring(0, MOST_DERIVATIONS), "");
    }
    return outer.isEmpty() ? this : new CDeclaredType(all, base);
  }

  boolean isAsWideAsInt() {
    return asNondetType().filter(type -> type.width(DataModel.ILP32) >= 32).isPresent();
  }

  boolean isVoid() {
    return derived.isEmpty() && base.equals("void");
  }

  boolean isFunction() {
    return derived.startsWith("(");
  }

  /** What a call of this function, or through this pointer, returns. */
  CDeclaredType result() {
    return isFunction() || derived.startsWith("*(")
        ? new CDeclaredType(derived.substring(derived.indexOf('(') + 1), base)
        : UNKNOWN;
  }

  boolean isKnownToEqual(CDeclaredType other) {
    return !base.isEmpty() && base.equals(other.base) && derived.equals(other.derived);
  }

  Optional<CNondetType> asNondetType() {
    return derived.isEmpty() ? CNondetType.named(base) : Optional.of(CNondetType.POINTER);
  }
}
