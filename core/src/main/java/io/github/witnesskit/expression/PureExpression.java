package io.github.witnesskit.expression;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.expression.Mentions.KeywordUse;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.source.Scope;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A C or Java expression without side effects, which may use the keywords of the {@code ext_}
 * formats. It is immutable. Its types are not checked, and its macros are not expanded.
 */
public final class PureExpression {
  /** What the witness format adds to the languages. */
  public enum Keyword {
    /** {@code \result} or {@code \return}. */
    RESULT,
    /** {@code \at(x, Old)} or {@code \old(x)}. */
    AT_OLD,
    AT_PRE,
    AT_ANY_PREV,
    AT_LAST_PREV,
    /** {@code \canAccess(p, n)}, or ACSL's {@code \valid(p)}, which has no count and means one. */
    CAN_ACCESS,
    SEPARATED
  }

  private static final Function<String, Scope.Meaning> NO_SCOPE =
      new Function<>() {
        @Override
        public Scope.Meaning apply(String name) {
          return Scope.Meaning.UNKNOWN;
        }
      };

  private final Language language;
  private final Lexemes tokens;
  private final Mentions mentions;

  private PureExpression(Language language, Lexemes tokens, Mentions mentions) {
    this.language = language;
    this.tokens = tokens;
    this.mentions = mentions;
  }

  /** Parses an expression of which no name is known, and which may call no predicate. */
  public static PureExpression parse(String text, Language language) throws InputException {
    return parse(text, language, NO_SCOPE, Set.of());
  }

  /**
   * Parses an expression.
   *
   * @param names tells C's casts from parentheses. {@code (T) x} can only be a cast, but {@code
   *     (T)(x)} may be a call, and is refused unless T is known to be a type
   * @param predicates what may be called, besides Java's {@code equals}
   * @throws InputException for a syntax error, a side effect or a call, or past a limit. It has no
   *     place, and its message names the character
   */
  public static PureExpression parse(
      String text, Language language, Function<String, Scope.Meaning> names, Set<String> predicates)
      throws InputException {
    Lexemes tokens = language == Language.JAVA ? JavaLexemes.of(text) : CLexemes.of(text);
    Mentions mentions = new Mentions(tokens);
    if (language == Language.JAVA) {
      new JavaGrammar(tokens, mentions, predicates).check();
    } else {
      new CGrammar(tokens, mentions, names, predicates).check();
    }
    return new PureExpression(language, tokens, mentions);
  }

  /** Whether a text has the token {@code \result}. */
  static boolean mentionsResult(String text, Language language) throws InputException {
    Lexemes tokens = language == Language.JAVA ? JavaLexemes.of(text) : CLexemes.of(text);
    return IntStream.range(0, tokens.count()).anyMatch(i -> tokens.get(i).isResult());
  }

  /**
   * The variables, constants and types that must be in scope, in the order of the text. Members,
   * tags, labels and predicates are none. Of Java's {@code a.b.c} it is {@code a}.
   */
  public Set<String> names() {
    return Collections.unmodifiableSet(mentions.names);
  }

  /** The names that must stand for a value, and so for no type. */
  Set<String> operands() {
    return mentions.operands;
  }

  /** The names whose {@code equals} it calls, or whose {@code toString} a {@code +} may call. */
  Set<String> receivers() {
    return mentions.receivers;
  }

  /** The keywords that it uses. The caller decides which are allowed where. */
  public Set<Keyword> keywords() {
    Set<Keyword> keywords = EnumSet.noneOf(Keyword.class);
    for (KeywordUse use : mentions.uses.values()) {
      keywords.add(use.keyword());
    }
    return keywords;
  }

  /** The predicates that it calls. */
  public Set<String> predicates() {
    return Collections.unmodifiableSet(mentions.predicates);
  }

  /**
   * The values of its numbers, with their signs, of its characters, and of Java's strings, in the
   * order of the text. A literal whose value depends on the compiler is left out.
   */
  public List<Value> constants() {
    return ExpressionConstants.of(tokens, language);
  }

  /**
   * Whether it is {@code \result}, a comparison operator, and an operand without names. YAML 2.0
   * allows nothing else on a return.
   */
  public boolean comparesResultWithConstant() {
    return mentions.uses.size() == 1
        && mentions.names.isEmpty()
        && mentions.predicates.isEmpty()
        && ResultComparison.matches(tokens);
  }

  /**
   * The expression as one line of ASCII source code, without comments.
   *
   * @param keyword gives the code for a keyword from the code of its operands, among which a label
   *     is not. Inner keywords come first. What it gives is put in parentheses
   */
  public String code(BiFunction<Keyword, List<String>, String> keyword) {
    return code(0, tokens.count(), keyword);
  }

  private String code(int from, int to, BiFunction<Keyword, List<String>, String> keyword) {
    StringBuilder out = new StringBuilder();
    int at = from;
    while (at < to) {
      Lexeme token = tokens.get(at);
      out.append(at > from && token.spaced() ? " " : "");
      KeywordUse use = mentions.uses.get(at);
      if (use == null) {
        appendAscii(token.text(), out);
        at++;
      } else {
        List<String> operands = new ArrayList<>();
        for (int i = 1; i < use.bounds().size(); i++) {
          operands.add(code(use.bounds().get(i - 1) + 1, use.bounds().get(i), keyword));
        }
        out.append('(').append(keyword.apply(use.keyword(), operands)).append(')');
        at = use.last() + 1;
      }
    }
    return out.toString();
  }

  private void appendAscii(String token, StringBuilder out) {
    for (int i = 0; i < token.length(); i++) {
      char c = token.charAt(i);
      if (c >= ' ' && c <= '~') {
        out.append(c);
      } else if (language == Language.C && c < 0x80) {
        out.append('\\').append(c >> 6).append((c >> 3) & 7).append(c & 7);
      } else if (language == Language.C && token.codePointAt(i) != c) {
        out.append("\\U").append(HexFormat.of().toHexDigits(token.codePointAt(i++)));
      } else {
        out.append(Printable.unicodeEscape(c));
      }
    }
  }
}
