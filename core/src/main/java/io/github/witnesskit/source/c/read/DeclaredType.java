package io.github.witnesskit.source.c.read;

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
public record DeclaredType(String derived, String base) {
  static final DeclaredType UNKNOWN = new DeclaredType("", "");

  /** Of a longer chain only the outer part is kept. */
  static final int MOST_DERIVATIONS = 32;

  /** The type that keywords such as {@code long unsigned int} spell, in any order. */
  static DeclaredType spelled(List<String> keywords) {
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
      return new DeclaredType("", "unsigned " + size);
    }
    return new DeclaredType("", size.equals("char") && keywords.size() > 1 ? "signed char" : size);
  }

  static DeclaredType of(CNondetType type) {
    return type == CNondetType.POINTER
        ? new DeclaredType("*", "void")
        : new DeclaredType("", type.toString());
  }

  /** The type that a declarator makes of this one. */
  DeclaredType derive(String outer) {
    String all = outer + derived;
    if (all.length() >= MOST_DERIVATIONS) {
      return new DeclaredType(all.substring(0, MOST_DERIVATIONS), "");
    }
    return outer.isEmpty() ? this : new DeclaredType(all, base);
  }

  public boolean isVoid() {
    return derived.isEmpty() && base.equals("void");
  }

  public boolean isFunction() {
    return derived.startsWith("(");
  }

  /** What a call of this function, or through this pointer, returns. */
  DeclaredType result() {
    return isFunction() || derived.startsWith("*(")
        ? new DeclaredType(derived.substring(derived.indexOf('(') + 1), base)
        : UNKNOWN;
  }

  boolean isKnownToEqual(DeclaredType other) {
    return !base.isEmpty() && base.equals(other.base) && derived.equals(other.derived);
  }

  /** The type as that of a nondet function, if one can return it. */
  public Optional<CNondetType> asNondetType() {
    return derived.isEmpty() ? CNondetType.named(base) : Optional.of(CNondetType.POINTER);
  }
}
