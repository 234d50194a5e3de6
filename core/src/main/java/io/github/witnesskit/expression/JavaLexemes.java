package io.github.witnesskit.expression;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.expression.Lexeme.Kind;
import io.github.witnesskit.literal.LiteralParser;
import io.github.witnesskit.literal.LiteralPrinter;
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
final class JavaLexemes {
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

  private JavaLexemes(String text) throws InputException {
    this.text = text;
    tokens = new Lexemes(text);
  }

  static Lexemes of(String text) throws InputException {
    JavaLexemes scanner = new JavaLexemes(text);
    while (scanner.next()) {}
    ExpressionConstants.checkNumbers(scanner.tokens, Language.JAVA);
    return scanner.tokens;
  }

  private boolean next() throws InputException {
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
    } else if (first == '\\' && peek(1) != 'u') {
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
    while (Character.isLetterOrDigit(peek(0))
        || peek(0) == '_'
        || peek(0) == '.'
        || ((peek(0) == '+' || peek(0) == '-') && exponent.indexOf(peek(-1)) >= 0)) {
      at++;
    }
    return text.substring(start, at);
  }

  private String word() throws InputException {
    int start = at;
    StringBuilder word = new StringBuilder();
    while (true) {
      char c = peek(0);
      if (c == '\\' && peek(1) == 'u') {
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
      if (Character.isIdentifierIgnorable(c)
          || !(i == 0 ? Character.isJavaIdentifierStart(c) : Character.isJavaIdentifierPart(c))) {
        throw tokens.error(word.toString(), start, "is not a name");
      }
    }
    return word.toString();
  }

  /** The literal as it is printed from its value. */
  private String quoted() throws InputException {
    int start = at;
    boolean block = text.startsWith("\"\"\"", at);
    String quote = text.substring(at, at + (block ? 3 : 1));
    for (at += quote.length(); !text.startsWith(quote, at); ) {
      int here = at;
      if (at >= text.length() || (!block && (peek(0) == '\n' || peek(0) == '\r'))) {
        throw tokens.error(quote, start, "starts a literal that is not closed");
      } else if (peek(0) != '\\' || peek(1) != 'u') {
        at += peek(0) == '\\' ? 2 : 1;
      } else if (("\\\n\r" + quote).indexOf(unicodeEscape()) >= 0 || block) {
        throw tokens.error(text.substring(here, at), here, ESCAPE_FAULT);
      }
    }
    at += quote.length();
    String literal = text.substring(start, at);
    Optional<Value> value =
        block ? textBlock(literal) : LiteralParser.parse(literal, Language.JAVA);
    if (value.isEmpty()) {
      throw tokens.error(literal, start, "is a malformed literal");
    }
    return LiteralPrinter.of(value.get(), Language.JAVA);
  }

  private static Optional<Value> textBlock(String literal) {
    Matcher block = BLOCK.matcher(literal.replace("\r\n", "\n"));
    try {
      return block.matches()
          ? Optional.of(Value.of(block.group(1).stripIndent().translateEscapes()))
          : Optional.empty();
    } catch (IllegalArgumentException badEscape) {
      return Optional.empty();
    }
  }

  private char unicodeEscape() throws InputException {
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
