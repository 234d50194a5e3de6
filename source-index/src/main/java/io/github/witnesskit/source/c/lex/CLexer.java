package io.github.witnesskit.source.c.lex;

import java.util.HexFormat;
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
    if (kind != Kind.DIRECTIVE || !disables(directive())) {
      return next();
    }
    int nested = 0;
    while (next()) {
      if (kind != Kind.DIRECTIVE) {
        continue;
      }
      String name = directive().text();
      boolean endsBranch = name.equals("endif") || name.startsWith("el");
      if (endsBranch && nested == 0) {
        return true;
      }
      if (name.startsWith("if")) {
        nested++;
      } else if (name.equals("endif")) {
        nested--;
      }
    }
    return false;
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

  /** The token without its line splices. In a name, an escape gives way to its character. */
  public String text() {
    String token = unspliced(start, end);
    return kind == Kind.WORD && token.indexOf('\\') >= 0 ? unescaped(token) : token;
  }

  private static String unescaped(String name) {
    StringBuilder plain = new StringBuilder();
    int at = 0;
    while (at < name.length()) {
      int length = escapeLength(name, at, name.length());
      if (length == 0) {
        plain.append(name.charAt(at++));
      } else {
        plain.appendCodePoint(HexFormat.fromHexDigits(name, at + 2, at + length));
        at += length;
      }
    }
    return plain.toString();
  }

  /**
   * The length of the escape at an offset, if a name can have it, or else 0. {@code gcc -E} writes
   * each character of a name that is beyond ASCII as a backslash, a U and eight digits.
   */
  private static int escapeLength(String text, int offset, int limit) {
    boolean isShort = text.startsWith("\\u", offset);
    if (!isShort && !text.startsWith("\\U", offset)) {
      return 0;
    }
    int after = offset + (isShort ? 6 : 10);
    for (int i = offset + 2; i < after; i++) {
      if (i >= limit || !HexFormat.isHexDigit(text.charAt(i))) {
        return 0;
      }
    }
    int c = HexFormat.fromHexDigits(text, offset + 2, after);
    return c >= 0xA0 && Character.isValidCodePoint(c) ? after - offset : 0;
  }

  /** The rest of an escape is letters and digits, so only its backslash needs a look. */
  private boolean isEscapeAt(int offset) {
    return offset < limit && text.charAt(offset) == '\\' && escapeLength(text, offset, limit) > 0;
  }

  private String unspliced(int from, int to) {
    String raw = text.substring(from, to);
    return raw.indexOf('\\') < 0 ? raw : raw.replaceAll("\\\\[ \t]*+(?:\r\n?|\n)", "");
  }

  /** The one character that a punctuator is or stands for, as {@code <%} does; or else 0. */
  public char symbol() {
    if (kind != Kind.PUNCTUATOR) {
      return 0;
    }
    if (end == start + 1) {
      return text.charAt(start);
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
    if (c >= 0x80) {
      return true;
    }
    return Character.isLetterOrDigit(c) || c == '_' || c == '$';
  }

  private Kind scan() {
    int from = at;
    int first = peek();
    if (first < 0) {
      end = at;
      return Kind.END;
    }
    advance();
    boolean isFraction = first == '.' && isDigit(peek()); // As in .5
    if (isDigit(first) || isFraction) {
      scanNumber(first);
      return Kind.NUMBER;
    }
    if (isWordPart(first) || isEscapeAt(from)) {
      while (isWordPart(peek()) || isEscapeAt(at)) {
        advance();
      }
      boolean isPrefix = isQuote(peek()) && PREFIXES.contains(unspliced(from, end)); // L"a"
      if (!isPrefix) {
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
    while (numberGoesOn(last)) {
      last = peek();
      advance();
    }
  }

  private boolean numberGoesOn(int last) {
    return switch (peek()) {
      case '.' -> true;
      case '\'' -> isWordPart(second()); // 1'000
      case '+', '-' -> "eEpP".indexOf(last) >= 0; // 1e-3
      default -> isWordPart(peek());
    };
  }

  private void scanPunctuator(int first) {
    int next = peek();
    // The characters that make a longer punctuator of the first.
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
    if (seconds.indexOf(next) < 0) {
      return;
    }
    advance();
    boolean hasThird =
        switch (first) {
          case '.' -> true; // ...
          case '<', '>' -> next == first && peek() == '='; // <<= and >>=
          default -> false;
        };
    if (hasThird) {
      advance();
    }
  }

  private void scanLiteral(int quote) {
    while (isWithinLine()) {
      int c = peek();
      advance();
      if (c == quote) {
        return;
      }
      if (c == '\\' && isWithinLine()) {
        advance();
      }
    }
  }

  /** Skips blanks and comments within a logical line. Returns whether it stops at a line end. */
  private boolean skipBlanks() {
    while (isWithinLine()) {
      if (peek() <= ' ') {
        advance();
      } else if (isNext('/', '/')) {
        while (isWithinLine()) {
          advance();
        }
      } else if (isNext('/', '*')) {
        skipBlockComment();
      } else {
        return false;
      }
    }
    return at < limit;
  }

  private void skipBlockComment() {
    advance();
    advance();
    while (at < limit && !isNext('*', '/')) {
      advance();
    }
    advance();
    advance();
  }

  private boolean isWithinLine() {
    return at < limit && !isLineEnd(peek());
  }

  private boolean isNext(char first, char second) {
    return peek() == first && second() == second;
  }

  /** The next character, or -1 at the end. */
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
      while (next < limit && " \t".indexOf(text.charAt(next)) >= 0) {
        next++;
      }
      if (next == limit || !isLineEnd(text.charAt(next))) {
        break;
      }
      offset = Math.min(next + (text.startsWith("\r\n", next) ? 2 : 1), limit);
    }
    return offset;
  }

  /** Whether a directive is {@code #if 0}, and nothing more. */
  private static boolean disables(CLexer directive) {
    if (!directive.text().equals("if")) {
      return false;
    }
    directive.next();
    return directive.text().equals("0") && !directive.next();
  }

  static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isQuote(int c) {
    return c == '"' || c == '\'';
  }

  private static boolean isLineEnd(int c) {
    return c == '\n' || c == '\r';
  }
}
