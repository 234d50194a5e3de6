package io.github.witnesskit.lint;

/** What the index can say of a question about the program. */
enum Answer {
  NO,
  MAYBE,
  YES
}
