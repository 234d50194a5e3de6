package io.github.witnesskit.source.c.read;

import io.github.witnesskit.source.c.lex.CKeywords;
import io.github.witnesskit.source.c.lex.CKeywords.Role;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * The tokens of a file, by their indices, and the reader's cursor over them. Each bracket has its
 * partner, so whatever goes wrong in a pair of brackets stays in it.
 */
public final class Tokens {
  /** Stands for any number, string or character. */
  public static final String LITERAL = "0";

  private String[] texts = new String[256];
  private int[] starts = new int[256];
  private int[] ends = new int[256];

  /** For a bracket, the index of the other. Any other token is its own partner. */
  private int[] partners = new int[256];

  private int size;

  /** The index of the next token to be read. */
  int at;

  /** The index of the token that ends the argument which is being read. */
  int limit = Integer.MAX_VALUE;

  Tokens() {}

  /** Adds a token, and returns its index. One of a header has an empty range, at the #include. */
  int add(String text, int start, int end) {
    if (size == texts.length) {
      int capacity = size + size / 2;
      texts = Arrays.copyOf(texts, capacity);
      starts = Arrays.copyOf(starts, capacity);
      ends = Arrays.copyOf(ends, capacity);
      partners = Arrays.copyOf(partners, capacity);
    }
    texts[size] = text;
    starts[size] = start;
    ends[size] = end;
    partners[size] = size;
    return size++;
  }

  /** Makes two brackets partners, in place of any that they had. */
  void link(int open, int close) {
    partners[partners[open]] = partners[open];
    partners[open] = close;
    partners[close] = open;
  }

  /** Moves the other tokens together, and links their partners anew. */
  void dropUnpairedBrackets() {
    Deque<Integer> open = new ArrayDeque<>();
    int count = size;
    size = 0;
    for (int i = 0; i < count; i++) {
      int partner = partners[i];
      boolean isBracket = "()[]{}".indexOf(texts[i].charAt(0)) >= 0;
      if (isBracket && partner == i) {
        continue;
      }
      int index = add(texts[i], starts[i], ends[i]);
      if (partner > i) {
        open.push(index);
      } else if (partner < i) {
        link(open.pop(), index);
      }
    }
  }

  public int size() {
    return size;
  }

  /** The text of a token; empty past either end. */
  public String text(int index) {
    return index >= 0 && index < size ? texts[index] : "";
  }

  String text() {
    return text(at);
  }

  /** The offset of a token's first character. */
  public int start(int index) {
    return index < size ? starts[index] : end(size - 1);
  }

  /** The offset after a token's last character. */
  public int end(int index) {
    return index < 0 ? 0 : ends[Math.min(index, size - 1)];
  }

  /** The offset after the last token that was read. */
  int end() {
    return end(at - 1);
  }

  /** The index of the first token that starts at or after an offset. */
  public int indexAt(int offset) {
    int found = Arrays.binarySearch(starts, 0, size, offset);
    return found < 0 ? -found - 1 : found;
  }

  /** The index of the bracket that a token closes; its own if it closes none. */
  public int opener(int index) {
    return Math.min(partners[index], index);
  }

  public boolean is(int index, String text) {
    return text(index).equals(text);
  }

  boolean is(String text) {
    return is(at, text);
  }

  /** Whether a token and the next are these two. */
  public boolean are(int index, String first, String second) {
    return is(index, first) && is(index + 1, second);
  }

  /** Whether a token is one of these two. */
  public boolean isEither(int index, String one, String other) {
    return is(index, one) || is(index, other);
  }

  /** How many pairs of parentheses enclose all the tokens from one index up to another. */
  int parenthesesAround(int from, int to) {
    int pairs = 0;
    while (is(from + pairs, "(") && after(from + pairs) == to - pairs) {
      pairs++;
    }
    return pairs;
  }

  public Role role(int index) {
    return CKeywords.roleOf(text(index));
  }

  public boolean isName(int index) {
    return CKeywords.isName(text(index));
  }

  /** Whether a token is a name or a keyword. */
  boolean isWord(int index) {
    return isName(index) || role(index) != Role.NONE;
  }

  /** The index after a token, or after the whole group if the token opens one. */
  public int after(int index) {
    return index < size ? Math.max(partners[index], index) + 1 : size;
  }

  /** Whether the argument, the enclosing brackets, or the file have another token. */
  boolean hasMore() {
    return at != limit && isInside(at);
  }

  /** Whether there is a token at an index, and it is no closing bracket. */
  boolean isInside(int index) {
    return index < size && partners[index] >= index;
  }

  /** Passes a token or a whole group, but never the enclosing bracket. */
  void skip() {
    if (hasMore()) {
      at = after(at);
    }
  }

  /** Passes the token, or the group that it opens, if it is the next. */
  boolean accept(String text) {
    boolean found = is(text);
    if (found) {
      skip();
    }
    return found;
  }
}
