package io.github.witnesskit.replay.c.compiler;

import io.github.witnesskit.Property;
import java.util.stream.Stream;

/** The checks that the compiler builds into a program. */
public enum Sanitizers {
  /** Undefined arithmetic, such as {@code INT_MAX + 1}, and indices beyond a declared array. */
  WITHOUT_ADDRESSES,
  /** Also AddressSanitizer, which watches each access such as {@code *p}. */
  WITH_ADDRESSES;

  /** Whether a property is about single accesses and blocks, and so needs AddressSanitizer. */
  public static boolean isMemorySafety(Property property) {
    return Stream.of(
            Property.Kind.VALID_DEREF, Property.Kind.VALID_FREE, Property.Kind.VALID_MEMTRACK)
        .anyMatch(property::has);
  }

  /** Whether no run can do without AddressSanitizer, whose allocator also tells of each block. */
  public static boolean needsAddresses(Property property) {
    return isMemorySafety(property) || property.has(Property.Kind.VALID_MEMCLEANUP);
  }

  /** That check also reports {@code p = &a[11];}, which is no invalid access. */
  static boolean checksBounds(Property property) {
    return !isMemorySafety(property);
  }

  public String compilerOption(Property property) {
    String option =
        "-fsanitize=signed-integer-overflow,integer-divide-by-zero,shift,vla-bound,float-cast-overflow,unreachable,builtin";
    if (this == WITH_ADDRESSES) {
      option += ",address";
    }
    if (checksBounds(property)) {
      option += ",bounds";
    }
    return option;
  }
}
