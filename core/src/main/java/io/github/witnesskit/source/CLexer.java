package io.github.witnesskit.source;

/**
 * A cursor over the tokens of C text that has not been preprocessed. It skips comments and line
 * splices, allocates nothing, and accepts any text: a literal that is not closed ends with its
 * line.
 */
public final class CLexer {
  /** What a token is. */
  public enum Kind {
    /** An identifier or keyword. */
    WORD,
    NUMBER,
    STRING,
    CHARACTER,
    /** One character, or {@code ->}, or an operator that ends in {@code =}. */
    PUNCTUATOR,
    /** A whole preprocessing directive. {@link #directive} reads its tokens. */
    DIRECTIVE,
    END
  }

  private final String text;
  private final int limit;
  private Kind kind = Kind.END;
  private int start;
  private int end;
  private int at;
  private boolean lineStart;

  /** Stands before the first token of a text. */
  public CLexer(String text) {
    this(text, 0, text.length());
    lineStart = true;
  }

  /** Stands before the first token of a part, which must not start within a comment or literal. */
  public CLexer(String text, int from, int to) {
    this.text = text;
    limit = to;
    at = afterSplices(from);
  }

  /** Moves to the next token. Returns false if there is none. */
  public boolean next() {
    while (skipBlanks()) {
      lineStart = true;
      advance();
    }
    start = at;
    if (lineStart && peek() == '#') {
      do {
        scan();
      } while (!skipBlanks() && at < limit);
      end = at;
      kind = Kind.DIRECTIVE;
    } else {
      kind = scan();
    }
    lineStart = false;
    return kind != Kind.END;
  }

  public Kind kind() {
    return kind;
  }

  /** The offset of the token's first character. */
  public int start() {
    return start;
  }

  /** The offset after the token's last character. */
  public int end() {
    return end;
  }

  /** The token without its line splices. */
  public String text() {
    String raw = text.substring(start, end);
    return raw.indexOf('\\') < 0 ? raw : raw.replaceAll("\\\\[ \t]*+(?:\r\n?|\n)", "");
  }

  /** The character of a punctuator that has just one, or else 0. */
  public char symbol() {
    return kind == Kind.PUNCTUATOR && end == start + 1 ? text.charAt(start) : 0;
  }

  /** Whether the token opens a bracket (1), closes one (-1), or does neither (0). */
  public int nesting() {
    return switch (symbol()) {
      case '(', '[', '{' -> 1;
      case ')', ']', '}' -> -1;
      default -> 0;
    };
  }

  /** A cursor that stands on the name of the current directive, such as {@code define}. */
  public CLexer directive() {
    CLexer inside = new CLexer(text, start + 1, end);
    inside.next();
    return inside;
  }

  /** Whether a character can stand in an identifier. */
  public static boolean isWordPart(int c) {
    return (c >= 'a' && c <= 'z')
        || (c >= 'A' && c <= 'Z')
        || (c >= '0' && c <= '9')
        || c == '_'
        || c == '$'
        || c >= 0x80;
  }

  private Kind scan() {
    int first = peek();
    if (first < 0) {
      end = at;
      return Kind.END;
    }
    advance();
    if (first == '"' || first == '\'') {
      scanLiteral(first);
      return first == '"' ? Kind.STRING : Kind.CHARACTER;
    }
    if (isWordPart(first)) {
      boolean number = first >= '0' && first <= '9';
      while (isWordPart(peek())
          || (number && (peek() == '.' || (peek() == '\'' && isWordPart(second()))))) {
        advance();
      }
      return number ? Kind.NUMBER : Kind.WORD;
    }
    if (peek() == '=' ? "=!<>+-*/%&|^".indexOf(first) >= 0 : first == '-' && peek() == '>') {
      advance();
    }
    return Kind.PUNCTUATOR;
  }

  private void scanLiteral(int quote) {
    for (int c = peek(); c >= 0 && !isLineEnd(c); c = peek()) {
      advance();
      if (c == quote) {
        return;
      }
      if (c == '\\' && at < limit && !isLineEnd(peek())) {
        advance();
      }
    }
  }

  /** Skips blanks and comments within a logical line. Returns whether it stops at a line end. */
  private boolean skipBlanks() {
    for (int c = peek(); c >= 0 && !isLineEnd(c); c = peek()) {
      if (c <= ' ') {
        advance();
      } else if (c == '/' && second() == '/') {
        while (at < limit && !isLineEnd(peek())) {
          advance();
        }
      } else if (c == '/' && second() == '*') {
        advance();
        do {
          advance();
        } while (at < limit && (peek() != '*' || second() != '/'));
        advance();
        advance();
      } else {
        return false;
      }
    }
    return at < limit;
  }

  private int peek() {
    return at < limit ? text.charAt(at) : -1;
  }

  private int second() {
    int next = afterSplices(at + 1);
    return next < limit ? text.charAt(next) : -1;
  }

  private void advance() {
    end = Math.min(at + 1, limit);
    at = afterSplices(end);
  }

  /** Like gcc and clang, allows blanks between the backslash and the line end. */
  private int afterSplices(int offset) {
    while (offset < limit && text.charAt(offset) == '\\') {
      int next = offset + 1;
      while (next < limit && (text.charAt(next) == ' ' || text.charAt(next) == '\t')) {
        next++;
      }
      if (next == limit || !isLineEnd(text.charAt(next))) {
        break;
      }
      offset = Math.min(next + (text.startsWith("\r\n", next) ? 2 : 1), limit);
    }
    return offset;
  }

  private static boolean isLineEnd(int c) {
    return c == '\n' || c == '\r';
  }
}
