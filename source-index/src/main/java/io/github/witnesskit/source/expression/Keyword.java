package io.github.witnesskit.source.expression;

/** What the witness format adds to the languages. */
public enum Keyword {
  /** {@code \result} or {@code \return}. */
  RESULT,
  /** {@code \at(x, Old)} or {@code \old(x)}. */
  AT_OLD,
  AT_PRE,
  AT_ANY_PREV,
  AT_LAST_PREV,
  /** {@code \canAccess(p, n)}, or ACSL's {@code \valid(p)}, which has no count and means one. */
  CAN_ACCESS,
  SEPARATED
}
