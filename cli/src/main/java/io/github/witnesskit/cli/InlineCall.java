package io.github.witnesskit.cli;

import io.github.witnesskit.boogie.Placement;
import java.util.List;

/** A call of {@code __SMACK_code} or one of its siblings in C source. */
sealed interface InlineCall {
  /** Where the function's name starts in the text. */
  int offset();

  Placement placement();

  /**
   * A call that needs no preprocessor to be understood.
   *
   * @param format the value of the joined string literals
   * @param arguments the C text of each further argument
   */
  record Literal(int offset, Placement placement, String format, List<String> arguments)
      implements InlineCall {}

  /** A call whose format or number of arguments the text alone does not tell. */
  record Opaque(int offset, Placement placement, String reason) implements InlineCall {}

  /** A call that no compiler accepts. */
  record Broken(int offset, Placement placement, String reason) implements InlineCall {}
}
