package io.github.witnesskit.replay.c.compiler;

/** Whose options a compiler takes. Each refuses one that replay gives to the other. */
public enum Dialect {
  GCC,
  CLANG;

  /** By what a compiler prints for {@code -v}, such as "gcc version 12.2.0". */
  static Dialect of(String messages) {
    return messages.contains("gcc version ") ? GCC : CLANG;
  }
}
