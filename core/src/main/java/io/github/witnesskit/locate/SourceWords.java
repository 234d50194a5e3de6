package io.github.witnesskit.locate;

import io.github.witnesskit.source.CLexer;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceText;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The calls of any function and the branches on some lines of a file, for the waypoints that the
 * outlines do not cover. C's tokens are near enough to Java's to serve both.
 */
public final class SourceWords {
  private static final Set<String> BRANCHING = Set.of("if", "while", "for", "do", "switch");
  private static final Set<String> NOT_CALLED =
      Set.of("return", "sizeof", "catch", "synchronized", "assert", "else", "case");

  /** A call by its function's name, its first character and its {@code )}. */
  public record AnyCall(String callee, Position start, Position close) {}

  /**
   * A branching keyword or question mark.
   *
   * @param simple whether it has just one test, which is true or false
   */
  public record Branch(Position at, boolean simple) {}

  /** An open parenthesis, with the word before it and the number of logical operators so far. */
  private record Open(String word, int start, int operators) {}

  private final SourceText text;
  private final Set<Integer> lines;
  private final Map<Integer, NavigableMap<Integer, AnyCall>> calls = new HashMap<>();
  private final Map<Integer, NavigableMap<Integer, Branch>> branches = new HashMap<>();

  SourceWords(SourceText text, Set<Integer> lines) {
    this.text = text;
    this.lines = lines;
    Deque<Open> open = new ArrayDeque<>();
    String word = "";
    int wordStart = 0;
    int operators = 0;
    AnyCall closed = null;
    for (CLexer token = new CLexer(text.content()); token.next(); ) {
      char symbol = token.symbol();
      // A brace after the parenthesis makes it a function's definition.
      if (closed != null && symbol != '{') {
        put(calls, closed.close(), closed);
      }
      closed = null;
      if (symbol == '(') {
        open.push(new Open(word, wordStart, operators));
      } else if (symbol == ')' && !open.isEmpty()) {
        closed = close(open.pop(), token.start(), operators);
      } else if (symbol == '?'
          || text.content().startsWith("&&", token.start())
          || text.content().startsWith("||", token.start())) {
        operators++;
      }
      word = token.kind() == CLexer.Kind.WORD ? token.text() : "";
      wordStart = token.start();
      if (symbol == '?' || BRANCHING.contains(word)) {
        branch(wordStart, false);
      }
    }
  }

  /** The calls that close on a line, by the column of their {@code )}. */
  public NavigableMap<Integer, AnyCall> callsClosedOn(int line) {
    return calls.getOrDefault(line, Collections.emptyNavigableMap());
  }

  /** The branches on a line, by column. */
  public NavigableMap<Integer, Branch> branchesOn(int line) {
    return branches.getOrDefault(line, Collections.emptyNavigableMap());
  }

  private @Nullable AnyCall close(Open open, int at, int operators) {
    if (BRANCHING.contains(open.word)) {
      branch(open.start, operators == open.operators && !open.word.equals("switch"));
      return null;
    }
    return open.word.isEmpty() || NOT_CALLED.contains(open.word)
        ? null
        : new AnyCall(open.word, text.position(open.start), text.position(at));
  }

  private void branch(int offset, boolean simple) {
    Position at = text.position(offset);
    put(branches, at, new Branch(at, simple));
  }

  private <T> void put(Map<Integer, NavigableMap<Integer, T>> byLine, Position at, T item) {
    if (lines.contains(at.line())) {
      byLine.computeIfAbsent(at.line(), line -> new TreeMap<>()).put(at.column(), item);
    }
  }
}
