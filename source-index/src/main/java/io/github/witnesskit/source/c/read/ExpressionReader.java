package io.github.witnesskit.source.c.read;

import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.source.c.lex.CKeywords;
import io.github.witnesskit.source.c.lex.CKeywords.Role;
import io.github.witnesskit.source.c.read.CConstruct.CBranch;
import io.github.witnesskit.source.c.read.CConstruct.CFullExpression;
import io.github.witnesskit.source.c.read.CConstruct.CStatement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads expressions as operands with operators between them. Precedence matters only to the extent
 * of a conditional, so nothing but brackets recurses.
 */
final class ExpressionReader {
  /** What a comma does where an expression is read. */
  enum Comma {
    /** As in {@code return a, b;}. */
    IS_OPERATOR,
    /** As in {@code int x = a, b;}. */
    ENDS
  }

  /** A conditional expression that has not ended, and whether its {@code :} has been read. */
  private record Conditional(CBranch branch, boolean inElse) {}

  private static final Set<String> PREFIXES = Set.of("*", "&", "-", "+", "!", "~", "++", "--");

  /** How many {@code &&}, {@code ||} and {@code ?} have been read. */
  int tests;

  private final UnitReader reader;
  private final Tokens tokens;

  ExpressionReader(UnitReader reader, Tokens tokens) {
    this.reader = reader;
    this.tokens = tokens;
  }

  /** Reads the expression of an expression statement. */
  void statement() {
    int first = tokens.at;
    int next = tokens.is(first + 1, "(") ? tokens.after(first + 1) : first + 1;
    // No word can follow an operand, so in LOCK(m) return; a macro needs no semicolon.
    if (tokens.isName(first) && tokens.isWord(next)) {
      operand();
      addFull(first);
    } else {
      full(Comma.IS_OPERATOR);
    }
  }

  /** Reads a full expression, if one is next. */
  void full(Comma comma) {
    int first = tokens.at;
    read(comma);
    addFull(first);
  }

  private void addFull(int first) {
    CStatement statement = reader.statement;
    if (statement != null && tokens.at > first) {
      reader.add(new CFullExpression(statement, tokens.start(first), tokens.end()));
    }
  }

  /** Reads a pair of brackets that holds expressions, or whatever a macro takes. */
  void group() {
    tokens.at++;
    rest();
  }

  /**
   * Reads the parentheses of a call or a macro. Those of a macro can hold statements.
   *
   * @param macro its definition, if that was read
   */
  void arguments(@Nullable Macro macro) {
    tokens.at++;
    for (int number = 0; tokens.hasMore(); number++) {
      boolean takesAllTheRest = macro != null && macro.isVariadicFrom(number);
      int end = endOfArgument(takesAllTheRest ? Comma.IS_OPERATOR : Comma.ENDS);
      boolean becomesStatement = macro != null && macro.makesStatementOf(number);
      int outerLimit = tokens.limit;
      tokens.limit = end;
      if (reader.statement != null && (becomesStatement || looksLikeStatement(tokens.at, end))) {
        reader.statements.macroArgument();
      } else {
        items();
      }
      tokens.limit = outerLimit;
      tokens.accept(",");
    }
    tokens.at++;
  }

  private int endOfArgument(Comma comma) {
    int end = tokens.at;
    while (tokens.isInside(end) && !(comma == Comma.ENDS && tokens.is(end, ","))) {
      end = tokens.after(end);
    }
    return end;
  }

  /** As {@code x++;}, {@code if (a) f()} and <code>{ f(); }</code> do, and no expression. */
  private boolean looksLikeStatement(int from, int to) {
    int at = from;
    while (at < to) {
      if (tokens.is(at, ";") || tokens.role(at) == Role.STATEMENT) {
        return true;
      }
      at = tokens.is(at, "{") ? at + 1 : tokens.after(at);
    }
    return false;
  }

  /** Reads up to and past the enclosing bracket. */
  void rest() {
    items();
    tokens.at++;
  }

  private void items() {
    while (tokens.hasMore()) {
      read(Comma.IS_OPERATOR);
      if (tokens.is("{")) {
        group();
      } else {
        tokens.skip();
      }
    }
  }

  /** Reads as far as an expression goes. */
  void read(Comma comma) {
    Deque<Conditional> open = new ArrayDeque<>(0);
    int condition = tokens.at; // Where the condition starts, if a ? comes next.
    int testsBefore = tests;
    while (tokens.hasMore() && !tokens.isEither(tokens.at, ";", "{")) {
      String token = tokens.text();
      boolean separates = tokens.isEither(tokens.at, ":", ",");
      if (separates) {
        finishElseParts(open);
      }
      if (endsBefore(token, comma, open)) {
        break;
      }
      if (token.equals("?")) {
        open.push(conditional(condition, tests == testsBefore));
      } else if (token.equals(":")) {
        open.push(new Conditional(open.pop().branch, true));
      }
      if (CKeywords.isTest(token)) {
        tests++;
      }
      operand();
      // In x = a || b ? c : d, the condition starts after the last operator that binds less.
      if (separates || token.equals("?") || CKeywords.isAssignment(token)) {
        condition = tokens.at;
        testsBefore = tests;
      }
    }
    while (!open.isEmpty()) {
      finish(open.pop());
    }
  }

  /** In {@code a ? b ? 1 : 2 : 3}, the second colon ends the inner conditional. */
  private void finishElseParts(Deque<Conditional> open) {
    while (!open.isEmpty() && open.element().inElse) {
      finish(open.pop());
    }
  }

  private static boolean endsBefore(String token, Comma comma, Deque<Conditional> open) {
    return switch (token) {
      case ":" -> open.isEmpty();
      case "," -> open.isEmpty() && comma == Comma.ENDS;
      default -> CKeywords.roleOf(token) == Role.STATEMENT;
    };
  }

  private Conditional conditional(int condition, boolean oneTest) {
    CBranch branch = new CBranch(reader.home, tokens.start(condition));
    branch.anchor = tokens.start(tokens.at);
    branch.keyword = branch.anchor;
    branch.conditionStart = branch.start;
    branch.conditionEnd = tokens.end();
    branch.isOneTest = oneTest;
    return new Conditional(branch, false);
  }

  private void finish(Conditional conditional) {
    conditional.branch.end = tokens.end();
    if (reader.statement != null) {
      reader.add(conditional.branch);
    }
  }

  /** Reads a cast, or an operand with its postfix operators, or else any one token. */
  private void operand() {
    int first = tokens.at;

    if (evaluatesNothing(tokens.role(first))) {
      skipUnevaluated();
    } else if (tokens.isName(first)) {
      reader.calls.name();
      postfixes(first);
    } else if (tokens.are(first, "(", "{") && reader.statement != null) {
      tokens.at++; // GNU C has statements in expressions: ({ int t = 1; t; })
      reader.statements.block();
      rest();
      postfixes(first);
    } else if (tokens.isEither(first, "(", "[")) {
      parenthesized(first);
    } else {
      tokens.skip();
    }
  }

  private static boolean evaluatesNothing(Role role) {
    return switch (role) {
      case SIZEOF, TYPEOF, ATTRIBUTE -> true;
      default -> false;
    };
  }

  private void parenthesized(int first) {
    boolean cast = isCast(first);
    if (tokens.is("(") && reader.startsType(first + 1)) {
      tokens.skip(); // A type such as void (*)(int) has no calls.
    } else {
      group();
    }
    if (!cast) {
      postfixes(first);
    } else if (tokens.is("{")) {
      group(); // A compound literal: (T){1, 2}
      postfixes(first);
    }
  }

  /** If the name in {@code (T)(x)} may be a type of an unread header, it is no known call. */
  private boolean isCast(int open) {
    if (!reader.isUndeclaredOrMacro(open + 1) || CNondetType.isNondet(tokens.text(open + 1))) {
      return reader.startsType(open + 1);
    }
    int next = open + 2;
    while (tokens.is(next, "*") || tokens.role(next).isModifier()) {
      next++;
    }
    if (tokens.is(next, ")") || tokens.is(tokens.after(open), "{")) {
      return true; // (T *) or (T[2]){1, 2}
    }
    return tokens.is(next, "(") && tokens.are(next + 1, "*", ")"); // (T (*)(int))
  }

  private void postfixes(int first) {
    while (true) {
      if (tokens.is("(")) {
        int open = tokens.at;
        arguments(null);
        reader.calls.call(first, open);
      } else if (tokens.is("[")) {
        group();
      } else if (!skipMemberOrStep()) {
        return;
      }
    }
  }

  private boolean skipMemberOrStep() {
    if (tokens.isEither(tokens.at, ".", "->") && tokens.isName(tokens.at + 1)) {
      tokens.at += 2;
      return true;
    }
    return tokens.accept("++") || tokens.accept("--");
  }

  /** Passes all of {@code sizeof *f(1)->a}, in which nothing is called. */
  private void skipUnevaluated() {
    do {
      tokens.skip();
    } while (isPrefixNext());
    if (tokens.is(";")) {
      return;
    }
    tokens.skip();
    boolean more = true;
    while (more) {
      more = skipGroup() || skipMemberOrStep();
    }
  }

  private boolean isPrefixNext() {
    return switch (tokens.role(tokens.at)) {
      case SIZEOF, OPERATOR -> true;
      default -> PREFIXES.contains(tokens.text());
    };
  }

  private boolean skipGroup() {
    boolean opensGroup = tokens.after(tokens.at) > tokens.at + 1;
    if (opensGroup) {
      tokens.skip();
    }
    return opensGroup;
  }
}
