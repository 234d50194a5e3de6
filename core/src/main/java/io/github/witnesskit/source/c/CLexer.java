package io.github.witnesskit.source.c;

import java.util.Set;

/**
 * A cursor over the tokens of C text that has not been preprocessed. It skips comments and line
 * splices, and accepts any text: a literal that is not closed ends with its line.
 */
public final class CLexer {
  /** What a token is. */
  public enum Kind {
    /** An identifier or keyword. */
    WORD,
    /** A preprocessing number, such as {@code 1.5e-3f}. It need not be a valid constant. */
    NUMBER,
    /** With its prefix, such as {@code L}, if it has one. So is a character. */
    STRING,
    CHARACTER,
    /** The longest operator or punctuation mark that fits, or any other character. */
    PUNCTUATOR,
    /** A whole preprocessing directive. {@link #directive} reads its tokens. */
    DIRECTIVE,
    END
  }

  private static final Set<String> PREFIXES = Set.of("L", "u", "U", "u8");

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

  /**
   * Like {@link #next}, but from an {@code #if 0} on to the directive that ends it. Other
   * conditions depend on the compiler's command line.
   */
  public boolean nextLive() {
    int depth = kind == Kind.DIRECTIVE && disables(directive()) ? 1 : 0;
    while (next() && depth > 0) {
      String name = kind == Kind.DIRECTIVE ? directive().text() : "";
      if (name.startsWith("if")) {
        depth++;
      } else if ((name.equals("endif") && --depth == 0) || (name.startsWith("el") && depth == 1)) {
        break;
      }
    }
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
    return unspliced(start, end);
  }

  private String unspliced(int from, int to) {
    String raw = text.substring(from, to);
    return raw.indexOf('\\') < 0 ? raw : raw.replaceAll("\\\\[ \t]*+(?:\r\n?|\n)", "");
  }

  /** The one character that a punctuator is or stands for, as {@code <%} does; or else 0. */
  public char symbol() {
    if (kind != Kind.PUNCTUATOR || end == start + 1) {
      return kind == Kind.PUNCTUATOR ? text.charAt(start) : 0;
    }
    return switch (text()) {
      case "<%" -> '{';
      case "%>" -> '}';
      case "<:" -> '[';
      case ":>" -> ']';
      default -> 0;
    };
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
        || isDigit(c)
        || c == '_'
        || c == '$'
        || c >= 0x80;
  }

  private Kind scan() {
    int from = at;
    int first = peek();
    if (first < 0) {
      end = at;
      return Kind.END;
    }
    advance();
    if (isDigit(first) || (first == '.' && isDigit(peek()))) {
      scanNumber(first);
      return Kind.NUMBER;
    }
    if (isWordPart(first)) {
      while (isWordPart(peek())) {
        advance();
      }
      if (!isQuote(peek()) || !PREFIXES.contains(unspliced(from, end))) {
        return Kind.WORD;
      }
      first = peek();
      advance();
    }
    if (isQuote(first)) {
      scanLiteral(first);
      return first == '"' ? Kind.STRING : Kind.CHARACTER;
    }
    scanPunctuator(first);
    return Kind.PUNCTUATOR;
  }

  private void scanNumber(int first) {
    int last = first;
    while (isWordPart(peek())
        || peek() == '.'
        || (peek() == '\'' && isWordPart(second()))
        || ((peek() == '+' || peek() == '-') && "eEpP".indexOf(last) >= 0)) {
      last = peek();
      advance();
    }
  }

  private void scanPunctuator(int first) {
    int next = peek();
    String seconds =
        switch (first) {
          case '-' -> "-=>";
          case '+' -> "+=";
          case '&' -> "&=";
          case '|' -> "|=";
          case '<' -> "<=:%";
          case '>' -> ">=";
          case '%' -> "=>:";
          case '*', '/', '^', '=', '!' -> "=";
          case '#' -> "#";
          case ':' -> ">";
          case '.' -> second() == '.' ? "." : "";
          default -> "";
        };
    if (seconds.indexOf(next) >= 0) {
      advance();
      if (first == '.' || (first == next && (first == '<' || first == '>') && peek() == '=')) {
        advance();
      }
    }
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

  private static boolean disables(CLexer directive) {
    return directive.text().equals("if")
        && directive.next()
        && directive.text().equals("0")
        && !directive.next();
  }

  private static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isQuote(int c) {
    return c == '"' || c == '\'';
  }

  private static boolean isLineEnd(int c) {
    return c == '\n' || c == '\r';
  }
}
