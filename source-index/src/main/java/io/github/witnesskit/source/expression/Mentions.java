package io.github.witnesskit.source.expression;

import io.github.witnesskit.source.SourceException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** What a grammar finds in an expression: its names, predicates and keywords. */
public final class Mentions {
  public static final String CALL =
      "is a call, which counts as a side effect; use variables instead";

  /**
   * One use of a keyword.
   *
   * @param bounds the numbers of the tokens around its operands: brackets and commas
   * @param last the number of its last token
   */
  record KeywordUse(Keyword keyword, List<Integer> bounds, int last) {}

  final Set<String> names = new LinkedHashSet<>();
  final Set<String> evaluated = new LinkedHashSet<>();
  final Set<String> parts = new LinkedHashSet<>();
  final Set<String> receivers = new LinkedHashSet<>();
  final Set<String> operands = new LinkedHashSet<>();
  final Set<String> predicates = new LinkedHashSet<>();

  /** By the number of the keyword's token. */
  final Map<Integer, KeywordUse> uses = new TreeMap<>();

  final Lexemes tokens;

  public Mentions(Lexemes tokens) {
    this.tokens = tokens;
  }

  /** Takes a name that must be in scope, as a value or as a type. */
  public void name(String name) {
    names.add(name);
    evaluated.add(name);
  }

  /** Takes the {@code x} of {@code sizeof(x)}, which must be in scope too. */
  public void unevaluatedName(String name) {
    names.add(name);
  }

  /** Takes a member or a tag of C. */
  public void part(String name) {
    parts.add(name);
  }

  /** Takes a name that must stand for a value. */
  public void operand(String name) {
    operands.add(name);
  }

  /** Takes the {@code s} of {@code s.equals(t)}, or of {@code s + t}. */
  public void receiver(String name) {
    receivers.add(name);
  }

  public void predicate(String name) {
    predicates.add(name);
  }

  /** Takes the {@code \result} that is the token of this number. */
  public void result(int index) {
    uses.put(index, new KeywordUse(Keyword.RESULT, List.of(), index));
  }

  /** Whether the operand of this number, counted from 0, is a label and no expression. */
  public boolean isLabel(int keyword, int operand) {
    return operand == 1 && tokens.get(keyword).is("\\at");
  }

  /** Takes a keyword with the numbers of its opening bracket, its commas and its closing one. */
  public void keyword(int index, List<Integer> bounds) throws SourceException {
    Lexeme token = tokens.get(index);
    int operands = bounds.size() - 1;
    int last = bounds.get(operands);
    Keyword keyword =
        switch (token.text()) {
          case "\\old" -> require(operands == 1, token, "(x)", Keyword.AT_OLD);
          case "\\canAccess" -> require(operands == 2, token, "(p, n)", Keyword.CAN_ACCESS);
          case "\\valid" -> require(operands == 1, token, "(p)", Keyword.CAN_ACCESS);
          case "\\separated" -> require(operands >= 2, token, "(a, b, ...)", Keyword.SEPARATED);
          case "\\at" -> label(token, bounds);
          default -> throw unknown(token);
        };
    uses.put(
        index, new KeywordUse(keyword, token.is("\\at") ? bounds.subList(0, 2) : bounds, last));
  }

  public SourceException unknown(Lexeme token) {
    return tokens.error(
        token,
        "is none of \\result, \\at(x, Label), \\old(x), \\canAccess(p, n) and \\separated(a, b)");
  }

  private Keyword label(Lexeme token, List<Integer> bounds) throws SourceException {
    boolean oneWord = bounds.size() == 3 && bounds.get(2) == bounds.get(1) + 2;
    return switch (oneWord ? tokens.get(bounds.get(1) + 1).text() : "") {
      case "Old" -> Keyword.AT_OLD;
      case "Pre" -> Keyword.AT_PRE;
      case "AnyPrev" -> Keyword.AT_ANY_PREV;
      case "LastPrev" -> Keyword.AT_LAST_PREV;
      default -> throw tokens.error(token, "takes an operand and Old, Pre, AnyPrev or LastPrev");
    };
  }

  private Keyword require(boolean fits, Lexeme token, String form, Keyword keyword)
      throws SourceException {
    if (!fits) {
      throw tokens.error(token, "has the wrong number of operands; write " + token.text() + form);
    }
    return keyword;
  }
}
