package io.github.witnesskit.source.java.syntax;

import io.github.witnesskit.source.SourceLimits;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Measures how deep a Java source is nested, token by token.
 *
 * <p>JavaParser reads a statement that starts with a call or a {@code new} twice, to see whether it
 * ends in {@code .super(...)}. So each lambda or anonymous class in such a statement doubles the
 * work for all that is nested in it.
 */
final class BracketLevels {
  /** So many doublings are usual, and do not count towards the limit. */
  private static final int FREE_DOUBLINGS = 4;

  /** An open bracket, and the statement that is under way in it. */
  private static final class Level {
    private final boolean isBrace;
    private final int doublings;
    private boolean readTwice;
    private boolean afterNew;

    Level(boolean isBrace, int doublings, boolean readTwice) {
      this.isBrace = isBrace;
      this.doublings = doublings;
      this.readTwice = readTwice;
    }
  }

  private final Deque<Level> outer = new ArrayDeque<>();
  private Level level = new Level(true, 0, true);
  private int depth;
  private int tooDeepAt = -1;
  private int tooSlowAt = -1;
  private long lookahead;

  void word(String word, int at) {
    if (word.equals("new")) {
      level.afterNew = true;
    }
    if (level.isBrace && word.equals("return")) {
      level.readTwice = false;
    }
    count(at);
  }

  void symbol(char c, int at) {
    if (tooDeepAt >= 0) {
      return;
    }
    switch (c) {
      case '(', '[' -> open(new Level(false, level.doublings, level.readTwice), at);
      case '{' -> open(new Level(true, doublingsInBrace(), true), at);
      case ')', ']' -> close();
      case '}' -> {
        close();
        goOnInBlock(true);
      }
      case ';' -> goOnInBlock(true);
      case '=' -> goOnInBlock(false);
      default -> {}
    }
    count(at);
  }

  /**
   * The braces of {@code f(() -> {})} and {@code new A() {}} double, and a plain block does not.
   */
  private int doublingsInBrace() {
    boolean isInExpression = !level.isBrace || level.afterNew;
    if (level.readTwice && isInExpression) {
      return level.doublings + 1;
    }
    return level.doublings;
  }

  private void open(Level inner, int at) {
    outer.push(level);
    level = inner;
    depth = Math.max(depth, outer.size());
    if (depth > SourceLimits.JAVA_DEPTH) {
      tooDeepAt = at;
    }
  }

  private void close() {
    if (!outer.isEmpty()) {
      level = outer.pop();
    }
  }

  /** A new statement may be read twice. What follows the {@code =} of one is read once. */
  private void goOnInBlock(boolean readTwice) {
    if (level.isBrace) {
      level.readTwice = readTwice;
      level.afterNew = false;
    }
  }

  /** The most brackets that are open at once. */
  int depth() {
    return depth;
  }

  /** The offset of the first bracket beyond {@link SourceLimits#JAVA_DEPTH}, or -1. */
  int tooDeepAt() {
    return tooDeepAt;
  }

  /** The offset of the first token beyond {@link SourceLimits#JAVA_LOOKAHEAD_TOKENS}, or -1. */
  int tooSlowAt() {
    return tooSlowAt;
  }

  private void count(int at) {
    if (level.doublings > FREE_DOUBLINGS && tooSlowAt < 0) {
      lookahead += 1L << level.doublings;
      if (lookahead > SourceLimits.JAVA_LOOKAHEAD_TOKENS) {
        tooSlowAt = at;
      }
    }
  }
}
