package io.github.witnesskit.source.c.read;

import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.source.c.CKeywords;
import io.github.witnesskit.source.c.CKeywords.Role;
import io.github.witnesskit.source.c.read.CConstruct.CBranch;
import io.github.witnesskit.source.c.read.CConstruct.CFullExpression;
import io.github.witnesskit.source.c.read.CConstruct.CStatement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * Reads expressions as operands with operators between them. Precedence matters only to the extent
 * of a conditional, so nothing but brackets recurses.
 */
final class ExpressionReader {
  /** A conditional expression that has not ended, and whether its {@code :} has been read. */
  private record Conditional(CBranch branch, boolean inElse) {}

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
    // No name can follow an operand, so this is a macro that needs no semicolon.
    if (tokens.isName(first) && (tokens.isName(next) || tokens.role(next) != Role.NONE)) {
      operand();
      addFull(first);
    } else {
      full(true);
    }
  }

  /** Reads a full expression, if one is next. */
  void full(boolean commas) {
    int first = tokens.at;
    read(commas);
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

  /** Reads up to and past the enclosing bracket. */
  void rest() {
    while (tokens.hasMore()) {
      read(true);
      if (tokens.is("{")) {
        group();
      } else {
        tokens.skip();
      }
    }
    tokens.at++;
  }

  /**
   * Reads as far as an expression goes.
   *
   * @param commas whether a comma is an operator here
   */
  void read(boolean commas) {
    Deque<Conditional> open = new ArrayDeque<>(0);
    int condition = tokens.at;
    int testsBefore = tests;
    while (tokens.hasMore() && !tokens.is(";") && !tokens.is("{")) {
      String token = tokens.text();
      boolean separates = token.equals(":") || token.equals(",");
      while (separates && !open.isEmpty() && open.element().inElse) {
        finish(open.pop());
      }
      if (tokens.role(tokens.at) == Role.STATEMENT
          || (separates && open.isEmpty() && !(commas && token.equals(",")))) {
        break;
      }
      if (token.equals("?")) {
        open.push(conditional(condition, tests == testsBefore));
      } else if (token.equals(":")) {
        open.push(new Conditional(open.pop().branch, true));
      }
      tests += CKeywords.isTest(token) ? 1 : 0;
      operand();
      if (separates || token.equals("?") || CKeywords.isAssignment(token)) {
        condition = tokens.at;
        testsBefore = tests;
      }
    }
    while (!open.isEmpty()) {
      finish(open.pop());
    }
  }

  private Conditional conditional(int condition, boolean oneTest) {
    CBranch branch = new CBranch(reader.home, tokens.start(condition));
    branch.keyword = tokens.start(tokens.at);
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
    Role role = tokens.role(first);
    if (role == Role.SIZEOF || role == Role.TYPEOF || role == Role.ATTRIBUTE) {
      skipUnevaluated();
    } else if (tokens.isName(first)) {
      reader.calls.name();
      postfixes(first);
    } else if (tokens.is("(") && tokens.is(first + 1, "{") && reader.statement != null) {
      tokens.at++;
      reader.statements.block();
      rest();
      postfixes(first);
    } else if (tokens.is("(") || tokens.is("[")) {
      parenthesized(first);
    } else {
      tokens.skip();
    }
  }

  private void parenthesized(int first) {
    boolean cast = isCast(first);
    if (tokens.is("(") && reader.startsType(first + 1)) {
      tokens.skip(); // A type such as void (*)(int) has no calls.
    } else {
      group();
    }
    if (cast && tokens.is("{")) {
      group();
      postfixes(first);
    } else if (!cast) {
      postfixes(first);
    }
  }

  /** If the name in {@code (T)(x)} may be a type of an unread header, it is no known call. */
  private boolean isCast(int open) {
    if (!reader.isStrange(open + 1) || CNondetType.isNondet(tokens.text(open + 1))) {
      return reader.startsType(open + 1);
    }
    int next = open + 2;
    while (tokens.is(next, "*") || tokens.role(next) == Role.QUALIFIER) {
      next++;
    }
    return tokens.is(next, ")")
        || tokens.is(tokens.after(open), "{")
        || (tokens.is(next, "(") && tokens.is(next + 1, "*") && tokens.is(next + 2, ")"));
  }

  private void postfixes(int first) {
    while (true) {
      if (tokens.is("(")) {
        int open = tokens.at;
        group();
        reader.calls.call(first, open);
      } else if (tokens.is("[")) {
        group();
      } else if (!skipMemberOrStep()) {
        return;
      }
    }
  }

  private boolean skipMemberOrStep() {
    if ((tokens.is(".") || tokens.is("->")) && tokens.isName(tokens.at + 1)) {
      tokens.at += 2;
      return true;
    }
    return tokens.accept("++") || tokens.accept("--");
  }

  private void skipUnevaluated() {
    do {
      tokens.skip();
    } while (tokens.role(tokens.at) == Role.SIZEOF
        || tokens.role(tokens.at) == Role.OPERATOR
        || List.of("*", "&", "-", "+", "!", "~", "++", "--").contains(tokens.text()));
    boolean more = !tokens.is(";");
    if (more) {
      tokens.skip();
    }
    while (more) {
      more = tokens.accept("(") || tokens.accept("[") || tokens.accept("{") || skipMemberOrStep();
    }
  }
}
