package io.github.witnesskit.source.expression;

import io.github.witnesskit.source.expression.Mentions.KeywordUse;
import io.github.witnesskit.source.literal.Literal;
import io.github.witnesskit.text.Printable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * A C or Java expression without side effects, which may use the keywords of the {@code ext_}
 * formats. It is immutable. Its types are not checked, and its macros are not expanded.
 */
public final class PureExpression {
  private final Lexemes tokens;
  private final Mentions mentions;
  private final Spelling spelling;

  /** Takes what a grammar has found in tokens that it accepts. */
  public PureExpression(Mentions mentions, Spelling spelling) {
    this.mentions = mentions;
    this.spelling = spelling;
    tokens = mentions.tokens;
  }

  /**
   * The variables, constants and types that must be in scope, in the order of the text. Members,
   * tags, labels and predicates are none. Of Java's {@code a.b.c} it is {@code a}.
   */
  public Set<String> names() {
    return Collections.unmodifiableSet(mentions.names);
  }

  /** Whether one of its names stands outside the operands that are not evaluated. */
  public boolean evaluates(String name) {
    return mentions.evaluated.contains(name);
  }

  /** The members and tags of C, such as the s and m of {@code ((struct s *) p)->m}. */
  public Set<String> parts() {
    return Collections.unmodifiableSet(mentions.parts);
  }

  /** The names that must stand for a value, and so for no type. */
  public Set<String> operands() {
    return Collections.unmodifiableSet(mentions.operands);
  }

  /** The names whose {@code equals} it calls, or whose {@code toString} a {@code +} may call. */
  public Set<String> receivers() {
    return Collections.unmodifiableSet(mentions.receivers);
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
  public List<Literal> constants() {
    List<Literal> values = new ArrayList<>();
    for (int i = 0; i < tokens.count(); i++) {
      if (tokens.get(i).isLiteral()) {
        tokens.signedValue(i, spelling).ifPresent(values::add);
      }
    }
    return List.copyOf(values);
  }

  /**
   * Whether it is {@code \result}, a comparison operator, and an operand without names. YAML 2.0
   * allows nothing else on a return.
   */
  public boolean comparesResultWithConstant() {
    boolean hasNames = !mentions.names.isEmpty() || !mentions.predicates.isEmpty();
    if (hasNames || mentions.uses.size() != 1) {
      return false;
    }
    // As in ((\result) == 5), parentheses may close after the keyword or at the end.
    int opened = countInRow("(", 0);
    int closed = countInRow(")", opened + 1);
    int operator = opened + 1 + closed;
    return tokens.get(opened).isResult()
        && isComparison(tokens.get(operator))
        && isOneOperand(operator + 1, tokens.count() - (opened - closed));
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
      if (at > from && token.spaced()) {
        out.append(' ');
      }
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
    for (int i = 0; i < token.length(); i = token.offsetByCodePoints(i, 1)) {
      if (Printable.isPlain(token.charAt(i))) {
        out.append(token.charAt(i));
      } else {
        out.append(spelling.escape(token.codePointAt(i)));
      }
    }
  }

  private int countInRow(String token, int from) {
    int at = from;
    while (tokens.get(at).is(token)) {
      at++;
    }
    return at - from;
  }

  /** Whether a comparison before these tokens takes them all as its constant right side. */
  private boolean isOneOperand(int from, int to) {
    int depth = 0;
    for (int at = from; at < to; at++) {
      Lexeme token = tokens.get(at);
      if (token.opensBracket()) {
        depth++;
      } else if (token.closesBracket()) {
        depth--;
      }
      boolean endsOperand = depth < 0 || (depth == 0 && endsComparison(token));
      if (endsOperand || token.is("this")) {
        return false;
      }
    }
    return true;
  }

  private static boolean isComparison(Lexeme token) {
    return switch (token.text()) {
      case "==", "!=", "<", "<=", ">", ">=" -> true;
      default -> false;
    };
  }

  private static boolean endsComparison(Lexeme token) {
    return switch (token.text()) {
      case "&", "^", "|", "&&", "||", "?", ",", "instanceof" -> true;
      default -> isComparison(token);
    };
  }
}
