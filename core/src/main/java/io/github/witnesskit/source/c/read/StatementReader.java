package io.github.witnesskit.source.c.read;

import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.c.CKeywords.Role;
import io.github.witnesskit.source.c.read.CConstruct.CBranch;
import io.github.witnesskit.source.c.read.CConstruct.CLoop;
import io.github.witnesskit.source.c.read.CConstruct.CStatement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads blocks and statements. Only brackets recurse, so a chain of {@code else if} has no limit.
 */
final class StatementReader {
  /** A statement whose head has been read, and whose body has not. */
  private record Head(String keyword, CStatement statement, CBranch branch) {}

  private final UnitReader reader;
  private final Tokens tokens;

  StatementReader(UnitReader reader, Tokens tokens) {
    this.reader = reader;
    this.tokens = tokens;
  }

  /** Reads a function's body. A run can end at main's closing brace, so that is a statement. */
  void body() {
    CStatement last = block();
    if (reader.home.function().orElse("").equals("main")) {
      CStatement brace = new CStatement(reader.home, tokens.start(tokens.at - 1));
      follow(brace, last);
      finish(brace);
    }
  }

  /** Reads a pair of braces, and returns the statement that always leads to the closing one. */
  @Nullable CStatement block() {
    CStatement around = reader.statement;
    reader.names.enterBlock();
    tokens.at++;
    CStatement previous = null;
    boolean governed = false;
    while (tokens.hasMore()) {
      int first = tokens.at;
      boolean labelled = labels();
      CStatement statement = statement();
      if (statement != null && !labelled) {
        follow(statement, previous);
      }
      if (tokens.at == first) {
        tokens.skip();
      }
      // What ends without a semicolon is a macro, which may be the head of the next statement.
      boolean ended = tokens.is(tokens.at - 1, ";") || tokens.is(tokens.at - 1, "}");
      previous = ended && !governed ? statement : null;
      governed = !ended;
    }
    tokens.at++;
    reader.names.leaveBlock(tokens.end());
    reader.statement = around;
    return previous;
  }

  private void follow(CStatement statement, @Nullable CStatement previous) {
    if (previous != null && reader.isSeamless(previous.start, statement.start)) {
      statement.previous = previous;
    }
  }

  /** Reads a statement with all that it governs, if one is next. */
  private @Nullable CStatement statement() {
    Deque<Head> heads = new ArrayDeque<>(2);
    while (true) {
      for (Head head = head(); head != null; head = head()) {
        heads.push(head);
        labels();
      }
      CStatement finished = simple();
      while (!heads.isEmpty() && !(heads.element().keyword.equals("if") && tokens.is("else"))) {
        finished = finish(heads.pop());
      }
      if (heads.isEmpty()) {
        return finished;
      }
      Head head = heads.pop();
      heads.push(new Head("else", head.statement, head.branch));
      tokens.skip();
      labels();
    }
  }

  /** Reads any labels, each as a statement of its own, and returns whether there was one. */
  private boolean labels() {
    int first = tokens.at;
    while (tokens.is("case")
        || ((tokens.is("default") || tokens.isName(tokens.at)) && tokens.is(tokens.at + 1, ":"))) {
      CStatement label = begin();
      label.isIdle = true;
      tokens.skip();
      reader.expressions.read(false);
      tokens.accept(":");
      finish(label);
    }
    return tokens.at > first;
  }

  private @Nullable Head head() {
    String keyword = tokens.text();
    if (!List.of("if", "while", "for", "switch", "do").contains(keyword)) {
      return null;
    }
    Head head = new Head(keyword, begin(), new CBranch(reader.home, tokens.start(tokens.at++)));
    head.branch.isSwitch = keyword.equals("switch");
    reader.names.enterBlock();
    if (!keyword.equals("do")) {
      header(head);
    }
    return head;
  }

  /** Reads the parentheses with the condition. */
  private void header(Head head) {
    if (!tokens.is("(")) {
      return;
    }
    tokens.at++;
    if (head.keyword.equals("for") && reader.declarations.isNext()) {
      CStatement clause = simple();
      if (clause != null) {
        clause.isClause = true;
      }
    } else if (head.keyword.equals("for")) {
      reader.expressions.full(true);
      tokens.accept(";");
    }
    reader.statement = head.statement;
    int tests = reader.expressions.tests;
    head.branch.conditionStart = tokens.start(tokens.at);
    reader.expressions.full(true);
    head.branch.conditionEnd = tokens.end();
    head.branch.isOneTest = reader.expressions.tests == tests;
    if (tokens.accept(";")) {
      reader.expressions.full(true);
    }
    reader.expressions.rest();
  }

  private CStatement finish(Head head) {
    if (head.keyword.equals("do") && tokens.is("while")) {
      head.branch.keyword = tokens.start(tokens.at++);
      header(head);
      tokens.accept(";");
    }
    reader.names.leaveBlock(tokens.end());
    head.branch.end = tokens.end();
    reader.add(head.branch);
    if (List.of("while", "for", "do").contains(head.keyword)) {
      reader.add(new CLoop(head.branch));
    }
    return finish(head.statement);
  }

  /** Reads a statement that governs no other, if one is next. */
  private @Nullable CStatement simple() {
    if (!tokens.hasMore() || tokens.is("else")) {
      return null;
    }
    CStatement statement = begin();
    int first = tokens.at;
    if (tokens.is("{")) {
      statement.form = Form.BLOCK;
      statement.isIdle = true;
      block();
    } else if (tokens.accept(";")) {
      statement.isIdle = true;
    } else if (tokens.accept("return")) {
      statement.form = Form.RETURN;
      reader.expressions.full(true);
      tokens.accept(";");
    } else if (tokens.role(first) == Role.STATEMENT || tokens.role(first) == Role.ASM) {
      boolean jumps = tokens.is("goto");
      tokens.skip();
      if (tokens.accept("goto") || jumps) {
        statement.form = Form.GOTO;
      }
      reader.expressions.read(true);
      tokens.accept(";");
    } else if (reader.declarations.isNext()) {
      statement.form = Form.DECLARATION;
      reader.declarations.declaration();
    } else {
      statement.form = Form.EXPRESSION;
      expressionStatement(first);
    }
    return tokens.at == first ? null : finish(statement);
  }

  private void expressionStatement(int first) {
    reader.expressions.statement();
    boolean assigns =
        tokens.is(first + 1, "=") && tokens.is(";") && reader.meaning(first) == Meaning.VARIABLE;
    String variable = tokens.text(first);
    CCall call =
        assigns
            ? reader.calls.whole(first + 2, reader.names.typeOf(variable, tokens.start(first)))
            : null;
    tokens.accept(";");
    if (call != null) {
      reader.calls.assign(Map.of(variable, call), first, false);
    }
  }

  private CStatement begin() {
    CStatement statement = new CStatement(reader.home, tokens.start(tokens.at));
    reader.statement = statement;
    return statement;
  }

  private CStatement finish(CStatement statement) {
    statement.end = tokens.end();
    reader.add(statement);
    return statement;
  }
}
