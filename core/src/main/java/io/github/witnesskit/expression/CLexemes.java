package io.github.witnesskit.expression;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.expression.Lexeme.Kind;
import io.github.witnesskit.source.c.CLexer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a C expression into tokens, and refuses what the lexer forgives in a program. */
final class CLexemes {
  private CLexemes() {}

  static Lexemes of(String text) throws InputException {
    Lexemes tokens = new Lexemes(text);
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
        token = String.valueOf(lexer.symbol());
      }
      tokens.add(kind, token, start, start > end);
      end = lexer.end();
    } while (more);
    ExpressionConstants.checkNumbers(tokens, Language.C);
    return tokens;
  }

  /** A compiler replaces trigraphs and line splices first, and some only with certain options. */
  private static void refuseRewriting(String text, Lexemes tokens) throws InputException {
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

  private static void checkName(String name, int start, Lexemes tokens) throws InputException {
    for (int i = 0; i < name.length(); i++) {
      if (name.charAt(i) > '~') {
        throw tokens.error(name, start, "is not a name in ASCII");
      }
    }
  }

  private static void checkLiteral(String literal, int start, Lexemes tokens)
      throws InputException {
    char quote = literal.charAt(0);
    int at = 1;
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

    /** An escape, or one character that has an escape of the same meaning. */
    static final Pattern LITERAL_PART =
        Pattern.compile(
            "[^\\\\\\x80-\\x9f\\p{Cs}]"
                + "|\\\\(?:[abefnrtv0-7\\\\'\"?]|x\\p{XDigit}|u\\p{XDigit}{4}|U\\p{XDigit}{8})");
  }
}
