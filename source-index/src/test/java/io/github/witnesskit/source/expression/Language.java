package io.github.witnesskit.source.expression;

/** The two parsers, for tests that hold for both. */
enum Language {
  C,
  JAVA
}
