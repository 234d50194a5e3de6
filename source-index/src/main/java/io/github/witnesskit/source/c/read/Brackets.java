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
    int braces = tokens.is(token, "{") ? open.braces + 1 : open.braces;
    open = new OpenBracket(token, open.depth + 1, braces, open);
    deepest = Math.max(deepest, open.depth);
  }

  /** A bracket that closes nothing gets no partner. */
  void close(int token) {
    if (tokens.is(token, "}")) {
      abandonUpToBrace();
    }
    String opener =
        switch (tokens.text(token)) {
          case "}" -> "{";
          case ")" -> "(";
          default -> "[";
        };
    if (tokens.is(open.token, opener)) {
      pop(token);
    }
  }

  /** In <code>{ f(x; }</code>, the brace also ends the parenthesis, which gets no partner. */
  private void abandonUpToBrace() {
    while (open.braces > 0 && !tokens.is(open.token, "{")) {
      pop(open.token);
    }
  }

  void beginIf() {
    conditions.push(open);
  }

  void beginElse() {
    if (!conditions.isEmpty()) {
      open = conditions.element();
    }
  }

  void endIf() {
    conditions.poll();
  }

  /** Closes the blocks that are still open, at the last token. */
  void finish() {
    int end = tokens.end(tokens.size() - 1);
    while (open.depth > 0) {
      if (tokens.is(open.token, "{")) {
        pop(tokens.add("}", end, end));
      } else {
        pop(open.token);
      }
    }
    tokens.dropUnpairedBrackets();
  }

  /** Ends the innermost bracket. One that is its own partner has none. */
  private void pop(int partner) {
    tokens.link(open.token, partner);
    if (open.outer != null) {
      open = open.outer;
    }
  }
}
