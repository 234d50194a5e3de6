package io.github.witnesskit.source.c.read;

import io.github.witnesskit.source.CNondetType;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A declared type, with its typedefs resolved and without its qualifiers.
 *
 * @param derived from the outside in: {@code *} for a pointer to, {@code [} for an array of, and
 *     {@code (} for a function that returns. So {@code int *a[3]} has {@code [*}
 * @param base such as {@code unsigned long}, {@code struct s}, or the name of a type of an unread
 *     header; empty if it is unknown
 */
public record DeclaredType(String derived, String base) {
  public static final DeclaredType UNKNOWN = new DeclaredType("", "");

  /** Of a longer chain only the outer part is kept. */
  static final int MOST_DERIVATIONS = 32;

  private static final List<String> SIZES =
      List.of("void", "_Bool", "char", "short", "float", "double", "__int128", "__float128");
  private static final Set<String> UNSUPPORTED = Set.of("__auto_type", "_Complex", "__complex__");

  /** The type that keywords such as {@code long unsigned int} spell, in any order. */
  public static DeclaredType spelled(List<String> keywords) {
    if (!Collections.disjoint(keywords, UNSUPPORTED)) {
      return UNKNOWN;
    }
    String size = size(keywords);
    if (keywords.contains("unsigned")) {
      return new DeclaredType("", "unsigned " + size);
    }
    // Only for char does "signed" make another type.
    if (size.equals("char") && keywords.size() > 1) {
      return new DeclaredType("", "signed char");
    }
    return new DeclaredType("", size);
  }

  /** The type without its sign. */
  private static String size(List<String> keywords) {
    String size = "int";
    for (String word : SIZES) {
      if (keywords.contains(word)) {
        size = word;
      }
    }
    int longs = Collections.frequency(keywords, "long");
    if (longs == 0) {
      return size;
    }
    if (size.equals("double")) {
      return "long double";
    }
    return longs == 1 ? "long" : "long long";
  }

  static DeclaredType of(CNondetType type) {
    if (type == CNondetType.POINTER) {
      return new DeclaredType("*", "void");
    }
    return new DeclaredType("", type.toString());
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
    boolean isFunctionPointer = derived.startsWith("*(");
    if (isFunction() || isFunctionPointer) {
      return new DeclaredType(derived.substring(derived.indexOf('(') + 1), base);
    }
    return UNKNOWN;
  }

  boolean isKnownToEqual(DeclaredType other) {
    return !base.isEmpty() && base.equals(other.base) && derived.equals(other.derived);
  }

  /** The type as that of a nondet function, if one can return it. */
  public Optional<CNondetType> asNondetType() {
    return derived.isEmpty() ? CNondetType.named(base) : Optional.of(CNondetType.POINTER);
  }
}
