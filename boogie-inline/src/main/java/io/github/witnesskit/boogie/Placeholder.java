package io.github.witnesskit.boogie;

import java.util.Optional;

/**
 * One {@code @} of a format.
 *
 * @param offset the index of the {@code @} in the format
 * @param type the type that its format character names, or empty for a plain {@code @}
 * @param assigned whether it is a target of an assignment, a {@code call} or a {@code havoc}
 */
public record Placeholder(int offset, Optional<CType> type, boolean assigned) {
  /** The placeholder as it is written, such as {@code @} or {@code @f}. */
  public String text() {
    return type.map(named -> named.placeholder).orElse("@");
  }

  /** The index in the format just after the placeholder. */
  public int end() {
    return offset + text().length();
  }
}
