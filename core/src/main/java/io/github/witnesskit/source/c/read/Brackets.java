package io.github.witnesskit.source.c.read;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Pairs brackets as they come. Each branch of an {@code #if} starts with the brackets that were
 * open before it, so a bracket that several branches open or close counts once, in the last.
 */
final class Brackets {
  /** An open bracket, and how many are open up to it: all, and those that are braces. */
  private record OpenBracket(int token, int depth, int braces, @Nullable OpenBracket outer) {}

  private final Tokens tokens;
  private final Deque<OpenBracket> conditions = new ArrayDeque<>();
  private OpenBracket open = new OpenBracket(-1, 0, 0, null);
  private int deepest;

  Brackets(Tokens tokens) {
    this.tokens = tokens;
  }

  /** The most brackets that were open at once. */
  int deepest() {
    return deepest;
  }

  void open(int token) {
    open =
        new OpenBracket(token, open.depth + 1, open.braces + (tokens.is(token, "{") ? 1 : 0), open);
    deepest = Math.max(deepest, open.depth);
  }

  /** A brace also ends the parentheses that were left open in its block. */
  void close(int token) {
    String opener = tokens.is(token, "}") ? "{" : tokens.is(token, ")") ? "(" : "[";
    while (opener.equals("{") && open.braces > 0 && !tokens.is(open.token, "{")) {
      pop(open.token);
    }
    if (tokens.is(open.token, opener)) {
      pop(token);
    }
  }

  void beginIf() {
    conditions.push(open);
  }

  void beginElse() {
    open = conditions.isEmpty() ? open : conditions.element();
  }

  void endIf() {
    conditions.poll();
  }

  /** Closes the blocks that are still open, at the last token. */
  void finish() {
    int end = tokens.end(tokens.size() - 1);
    while (open.depth > 0) {
      pop(tokens.is(open.token, "{") ? tokens.add("}", end, end) : open.token);
    }
    tokens.pair();
  }

  private void pop(int partner) {
    tokens.link(open.token, partner);
    open = open.outer == null ? open : open.outer;
  }
}
