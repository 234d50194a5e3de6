package io.github.witnesskit.source.expression.java;

import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.SourceLimits;
import io.github.witnesskit.source.expression.Lexeme.Kind;
import io.github.witnesskit.source.expression.Lexemes;
import io.github.witnesskit.source.literal.JavaLiterals;
import io.github.witnesskit.source.literal.Literal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Splits a Java expression into tokens, since JavaParser knows no keyword with a backslash.
 *
 * <p>A compiler resolves Unicode escapes first, so they could end a comment or literal. They are
 * taken only where they cannot: as a letter of a name, or a plain character of a literal.
 */
final class Scanner {
  private static final Pattern UNICODE = Pattern.compile("\\\\u++(\\p{XDigit}{4})");
  private static final Pattern BLOCK = Pattern.compile("(?s)\"\"\"[ \t\f]*+[\r\n](.*)\"\"\"");
  private static final String ESCAPE_FAULT =
      "is a Unicode escape that hides the syntax; write the character itself";

  /** The operators of more than one character, each before those that it starts with. */
  private static final List<String> OPERATORS =
      List.of(
          ">>>= >>> >>= <<= >> << <= >= == != && || ++ -- += -= *= /= %= &= |= ^= -> ::"
              .split(" ", -1));

  private final String text;
  private final Lexemes tokens;
  private int at;

  private Scanner(String text) throws SourceException {
    this.text = text;
    tokens = new Lexemes(text, SourceLimits.JAVA_EXPRESSION_TOKENS);
  }

  static Lexemes of(String text) throws SourceException {
    Scanner scanner = new Scanner(text);
    while (scanner.next()) {}
    return scanner.tokens;
  }

  /** Adds the next token. Returns false at the end. */
  private boolean next() throws SourceException {
    int previous = at;
    int start = tokens.afterBlanks(at);
    for (; at < start; at++) {
      if (text.startsWith("\\u", at)) {
        throw tokens.error("\\u", at, "in a comment may end it; remove the comment");
      }
    }
    boolean spaced = start > previous;
    if (start == text.length()) {
      tokens.add(Kind.END, "", start, spaced);
      return false;
    }
    char first = peek(0);
    if (first == '"' || first == '\'') {
      tokens.add(Kind.QUOTED, quoted(), start, spaced);
    } else if (isDigit(first) || (first == '.' && isDigit(peek(1)))) {
      tokens.add(Kind.NUMBER, number(), start, spaced);
    } else if (first == '\\' && !isAtUnicodeEscape()) {
      at++;
      tokens.add(Kind.KEYWORD, "\\" + word(), start, spaced);
    } else if (first == '\\' || first > '~' || Character.isJavaIdentifierStart(first)) {
      tokens.add(Kind.WORD, word(), start, spaced);
    } else {
      tokens.add(Kind.PUNCTUATOR, operator(), start, spaced);
    }
    return true;
  }

  private String operator() {
    int start = at++;
    for (String operator : OPERATORS) {
      if (text.startsWith(operator, start)) {
        at = start + operator.length();
        return operator;
      }
    }
    return text.substring(start, at);
  }

  private String number() {
    int start = at;
    String exponent = text.regionMatches(true, at, "0x", 0, 2) ? "pP" : "eE";
    while (continuesNumber(exponent)) {
      at++;
    }
    return text.substring(start, at);
  }

  /** A sign belongs to a number only after the letter of its exponent, as in {@code 1e-3}. */
  private boolean continuesNumber(String exponentLetters) {
    return switch (peek(0)) {
      case '_', '.' -> true;
      case '+', '-' -> exponentLetters.indexOf(peek(-1)) >= 0;
      default -> Character.isLetterOrDigit(peek(0));
    };
  }

  private boolean isAtUnicodeEscape() {
    return text.startsWith("\\u", at);
  }

  private String word() throws SourceException {
    int start = at;
    StringBuilder word = new StringBuilder();
    while (true) {
      char c = peek(0);
      if (isAtUnicodeEscape()) {
        int escape = at;
        c = unicodeEscape();
        if (c <= '~') {
          throw tokens.error(text.substring(escape, at), escape, ESCAPE_FAULT);
        }
      } else if (c > '~' || (c > ' ' && Character.isJavaIdentifierPart(c))) {
        at++;
      } else {
        break;
      }
      word.append(c);
    }
    for (int i = 0; i < word.length(); i = word.offsetByCodePoints(i, 1)) {
      int c = word.codePointAt(i);
      boolean fits =
          i == 0 ? Character.isJavaIdentifierStart(c) : Character.isJavaIdentifierPart(c);
      if (!fits || Character.isIdentifierIgnorable(c)) {
        throw tokens.error(word.toString(), start, "is not a name");
      }
    }
    return word.toString();
  }

  /** The literal as it is printed from its value. */
  private String quoted() throws SourceException {
    int start = at;
    boolean block = text.startsWith("\"\"\"", at);
    String quote = text.substring(at, at + (block ? 3 : 1));
    for (at += quote.length(); !text.startsWith(quote, at); ) {
      int here = at;
      boolean endsLine = peek(0) == '\n' || peek(0) == '\r';
      if (at >= text.length() || (endsLine && !block)) {
        throw tokens.error(quote, start, "starts a literal that is not closed");
      } else if (!isAtUnicodeEscape()) {
        at += peek(0) == '\\' ? 2 : 1;
      } else if (("\\\n\r" + quote).indexOf(unicodeEscape()) >= 0 || block) {
        throw tokens.error(text.substring(here, at), here, ESCAPE_FAULT);
      }
    }
    at += quote.length();
    String literal = text.substring(start, at);
    Optional<Literal> value = block ? textBlock(literal) : JavaLiterals.parse(literal);
    if (value.isEmpty()) {
      throw tokens.error(literal, start, "is a malformed literal");
    }
    return JavaLiterals.print(value.get());
  }

  private static Optional<Literal> textBlock(String literal) {
    Matcher block = BLOCK.matcher(literal.replace("\r\n", "\n"));
    try {
      return block.matches()
          ? Optional.of(Literal.ofString(block.group(1).stripIndent().translateEscapes()))
          : Optional.empty();
    } catch (IllegalArgumentException badEscape) {
      return Optional.empty();
    }
  }

  private char unicodeEscape() throws SourceException {
    Matcher escape = UNICODE.matcher(text).region(at, text.length());
    if (!escape.lookingAt()) {
      throw tokens.error("\\u", at, "needs four hexadecimal digits");
    }
    at = escape.end();
    return (char) Integer.parseInt(escape.group(1), 16);
  }

  private char peek(int ahead) {
    return at + ahead < text.length() ? text.charAt(at + ahead) : '\0';
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
