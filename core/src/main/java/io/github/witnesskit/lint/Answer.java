package io.github.witnesskit.lint;

/** What the index can say of a question about the program. */
enum Answer {
  NO,
  MAYBE,
  YES;

  static Answer of(boolean known) {
    return known ? YES : NO;
  }

  Answer or(Answer other) {
    return compareTo(other) >= 0 ? this : other;
  }
}
