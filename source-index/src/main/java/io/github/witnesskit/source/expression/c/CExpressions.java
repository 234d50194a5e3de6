package io.github.witnesskit.source.expression.c;

import io.github.witnesskit.source.Scope;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.SourceLimits;
import io.github.witnesskit.source.c.lex.CLexer;
import io.github.witnesskit.source.expression.Lexeme;
import io.github.witnesskit.source.expression.Lexeme.Kind;
import io.github.witnesskit.source.expression.Lexemes;
import io.github.witnesskit.source.expression.Mentions;
import io.github.witnesskit.source.expression.PureExpression;
import io.github.witnesskit.source.expression.Spelling;
import io.github.witnesskit.source.literal.CLiterals;
import io.github.witnesskit.source.literal.Literal;
import io.github.witnesskit.text.Printable;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Parses a C expression of a witness. Its tokens come from the lexer for programs, but what that
 * forgives is refused here, as the expression may become code in a probe.
 */
public final class CExpressions {
  private static final Spelling SPELLING =
      new Spelling() {
        @Override
        public Optional<Literal> valueOf(String literal) {
          return CLiterals.parse(literal);
        }

        @Override
        public String escape(int codePoint) {
          if (codePoint < 0x80) {
            return String.format(Locale.ROOT, "\\%03o", codePoint);
          }
          if (Character.isBmpCodePoint(codePoint)) {
            return Printable.unicodeEscape((char) codePoint);
          }
          return "\\U" + HexFormat.of().toHexDigits(codePoint);
        }
      };

  private CExpressions() {}

  /**
   * Parses an expression.
   *
   * @param names tells casts from parentheses. {@code (T) x} can only be a cast, but {@code (T)(x)}
   *     may be a call, and is refused unless T is known to be a type
   * @param predicates what may be called
   * @throws SourceException for a syntax error, a side effect or a call, or past a limit. Its
   *     message names the character
   */
  public static PureExpression parse(
      String text, Function<String, Scope.Meaning> names, Set<String> predicates)
      throws SourceException {
    Lexemes tokens = tokens(text);
    Mentions mentions = new Mentions(tokens);
    new Grammar(tokens, mentions, names, predicates).check();
    return new PureExpression(mentions, SPELLING);
  }

  /** The tokens of a text, which need not be a well-formed expression. */
  public static Lexemes tokens(String text) throws SourceException {
    Lexemes tokens = new Lexemes(text, SourceLimits.C_EXPRESSION_TOKENS);
    if (text.indexOf('\\') >= 0 || text.contains("??")) {
      refuseRewriting(text, tokens);
    }
    CLexer lexer = new CLexer(text);
    int end = 0;
    boolean more;
    do {
      int start = tokens.afterBlanks(end);
      more = lexer.next();
      if (lexer.start() != start) {
        throw tokens.error(text.substring(start, start + 1), start, "is a control character");
      }
      String token = more ? text.substring(start, lexer.end()) : "";
      Kind kind =
          switch (lexer.kind()) {
            case WORD -> Kind.WORD;
            case NUMBER -> Kind.NUMBER;
            case STRING, CHARACTER -> Kind.QUOTED;
            case PUNCTUATOR -> Kind.PUNCTUATOR;
            case END -> Kind.END;
            case DIRECTIVE -> throw tokens.error(token, start, "is a preprocessing directive");
          };
      if (kind == Kind.WORD) {
        token = lexer.text();
        checkName(token, start, tokens);
      } else if (kind == Kind.QUOTED) {
        checkLiteral(token, start, tokens);
      } else if (lexer.symbol() == '\\') {
        if (!lexer.next() || lexer.kind() != CLexer.Kind.WORD || lexer.start() != start + 1) {
          throw tokens.error(token, start, "starts no keyword");
        }
        kind = Kind.KEYWORD;
        token = text.substring(start, lexer.end());
      } else if (token.length() == 2 && lexer.symbol() != 0) {
        token = String.valueOf(lexer.symbol()); // A digraph: <: is [.
      }
      tokens.addAny(kind, token, start, start > end);
      end = lexer.end();
    } while (more);
    checkNumbers(tokens);
    return tokens;
  }

  /** A compiler replaces trigraphs and line splices first, and some only with certain options. */
  private static void refuseRewriting(String text, Lexemes tokens) throws SourceException {
    Matcher found = Forms.REWRITTEN.matcher(text);
    if (found.find()) {
      throw tokens.error(
          found.group(),
          found.start(),
          found.group().startsWith("?")
              ? "is a trigraph; in a literal, write ?\\? for ??"
              : "splices two lines; remove it");
    }
  }

  /** Refuses a number that a compiler refuses. */
  private static void checkNumbers(Lexemes tokens) throws SourceException {
    for (int i = 0; i < tokens.count(); i++) {
      if (!tokens.isDoubtfulNumber(i)) {
        continue;
      }
      Lexeme number = tokens.get(i);
      boolean isFloat = Forms.FLOAT.matcher(number.text()).matches();
      boolean isInteger =
          tokens.signedValue(i, SPELLING).filter(value -> !value.type().isFloating()).isPresent();
      if (!isFloat && !isInteger) {
        throw tokens.error(number, Lexemes.BAD_NUMBER);
      }
    }
  }

  private static void checkName(String name, int start, Lexemes tokens) throws SourceException {
    for (int i = 0; i < name.length(); i = name.offsetByCodePoints(i, 1)) {
      if (!canBeInName(name.codePointAt(i))) {
        throw tokens.error(name, start, "has a character that no name can have");
      }
    }
  }

  /** The letters and digits of any script, and what C11 allows beyond the basic plane. */
  private static boolean canBeInName(int c) {
    if (c <= '~') {
      return true;
    }
    if (Character.isIdentifierIgnorable(c)) {
      return false;
    }
    return Character.isUnicodeIdentifierPart(c) || (c >= 0x10000 && c < 0xE0000);
  }

  private static void checkLiteral(String literal, int start, Lexemes tokens)
      throws SourceException {
    char quote = literal.charAt(0);
    int at = 1;
    // Passes a prefix, as in L"text".
    while (quote != '"' && quote != '\'') {
      quote = literal.charAt(at++);
    }
    int first = at;
    Matcher part = Forms.LITERAL_PART.matcher(literal);
    while (at < literal.length() && literal.charAt(at) != quote) {
      if (!part.region(at, literal.length()).lookingAt()) {
        throw tokens.error(literal, start, "has a malformed escape, or a character that needs one");
      }
      at = part.end();
    }
    if (at == literal.length()) {
      throw tokens.error(literal, start, "is a literal that is not closed");
    }
    if (quote == '\'' && at == first) {
      throw tokens.error(literal, start, "has no character");
    }
  }

  /** Loaded only for an expression that needs them. */
  private static final class Forms {
    static final Pattern REWRITTEN =
        Pattern.compile("\\?\\?[=(/)'<!>-]|\\\\[ \t\f\\x0b\\x00]*+[\r\n]");

    /** C takes any such literal, also a {@code long double} and one that is out of range. */
    static final Pattern FLOAT =
        Pattern.compile(
            "(?i)(?:(?=.*[.e])(?:\\d++\\.?+\\d*+|\\.\\d++)(?:e[-+]?+\\d++)?+"
                + "|0x(?:[0-9a-f]++\\.?+[0-9a-f]*+|\\.[0-9a-f]++)p[-+]?+\\d++)[fl]?+");

    /** An escape, or one character that has an escape of the same meaning. */
    static final Pattern LITERAL_PART =
        Pattern.compile(
            "[^\\\\\\x80-\\x9f\\p{Cs}]"
                + "|\\\\(?:[abefnrtv0-7\\\\'\"?]|x\\p{XDigit}|u\\p{XDigit}{4}|U\\p{XDigit}{8})");
  }
}
