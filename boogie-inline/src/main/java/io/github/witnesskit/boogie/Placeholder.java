package io.github.witnesskit.boogie;

import java.util.Optional;

/**
 * One {@code @} of a format.
 *
 * <pre>{@code
 * for (Placeholder placeholder : InlineCode.of("@f := @;").placeholders()) {
 *   System.out.println(placeholder.text() + " at " + placeholder.offset()); // @f at 0, @ at 6
 * }
 * }</pre>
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
