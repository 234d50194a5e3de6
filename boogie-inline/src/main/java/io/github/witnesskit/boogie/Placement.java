package io.github.witnesskit.boogie;

import java.util.Locale;

/** Where a piece of inline Boogie goes in the program. */
public enum Placement {
  /** Statements, in the order of the calls. */
  CODE,
  /** A local declaration, at the top of the procedure's body. */
  DECL,
  /** A global declaration, right after the procedure. */
  TOP_DECL,
  /** An entry of the procedure's {@code modifies} clause. */
  MOD;

  /** The function of {@code smack.h} that has this effect, such as {@code __SMACK_top_decl}. */
  public String functionName() {
    return "__SMACK_" + name().toLowerCase(Locale.ROOT);
  }
}
