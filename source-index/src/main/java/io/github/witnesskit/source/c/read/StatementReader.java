package io.github.witnesskit.source.c.read;

import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.c.lex.CKeywords.Role;
import io.github.witnesskit.source.c.read.CConstruct.CBranch;
import io.github.witnesskit.source.c.read.CConstruct.CLoop;
import io.github.witnesskit.source.c.read.CConstruct.CStatement;
import io.github.witnesskit.source.c.read.ExpressionReader.Comma;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads blocks and statements. Only brackets recurse, so a chain of {@code else if} has no limit.
 */
final class StatementReader {
  /** What governs a statement. */
  private enum Keyword {
    IF,
    ELSE,
    SWITCH,
    WHILE,
    DO,
    FOR;

    /** The keyword with which a token starts a statement, if it does. */
    static @Nullable Keyword starting(String token) {
      return switch (token) {
        case "if" -> IF;
        case "switch" -> SWITCH;
        case "while" -> WHILE;
        case "do" -> DO;
        case "for" -> FOR;
        default -> null;
      };
    }

    boolean isLoop() {
      return switch (this) {
        case WHILE, DO, FOR -> true;
        case IF, ELSE, SWITCH -> false;
      };
    }
  }

  /** A statement whose head has been read, and whose body has not. */
  private record Head(Keyword keyword, CStatement statement, CBranch branch) {}

  private final UnitReader reader;
  private final Tokens tokens;
  private boolean inMacroArgument;

  StatementReader(UnitReader reader, Tokens tokens) {
    this.reader = reader;
    this.tokens = tokens;
  }

  /** Reads a function's body. A run can end at main's closing brace, so that is a statement. */
  void body() {
    CStatement around = reader.statement;
    CStatement body = begin();
    body.form = Form.BLOCK;
    body.isIdle = true;
    CStatement last = block();
    finish(body);
    reader.statement = around;
    if (reader.home.function().orElse("").equals("main")) {
      CStatement brace = new CStatement(reader.home, tokens.start(tokens.at - 1));
      follow(brace, last);
      finish(brace);
    }
  }

  /** Reads the statements that are one argument of a macro, which decides when they run. */
  void macroArgument() {
    CStatement around = reader.statement;
    boolean wasInMacroArgument = inMacroArgument;
    inMacroArgument = true;
    reader.names.enterBlock();
    sequence();
    reader.names.leaveBlock(tokens.end());
    inMacroArgument = wasInMacroArgument;
    reader.statement = around;
  }

  /** Reads a pair of braces, and returns the statement that always leads to the closing one. */
  @Nullable CStatement block() {
    CStatement around = reader.statement;
    reader.names.enterBlock();
    tokens.at++;
    CStatement last = sequence();
    tokens.at++;
    reader.names.leaveBlock(tokens.end());
    reader.statement = around;
    return last;
  }

  /** Reads all statements that are left, and returns the one that always leads to their end. */
  private @Nullable CStatement sequence() {
    CStatement previous = null;
    boolean mayBeGoverned = false;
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
      // In EACH(x) a(); b(); the macro has no semicolon, and may be a head that governs a().
      boolean ended = tokens.isEither(tokens.at - 1, ";", "}");
      boolean leadsToNext = ended && !mayBeGoverned;
      previous = leadsToNext ? statement : null;
      mayBeGoverned = !ended;
    }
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
      while (!heads.isEmpty() && !isElseNext(heads.element())) {
        finished = finish(heads.pop());
      }
      if (heads.isEmpty()) {
        return finished;
      }
      Head head = heads.pop();
      heads.push(new Head(Keyword.ELSE, head.statement, head.branch));
      tokens.skip();
      labels();
    }
  }

  private boolean isElseNext(Head head) {
    return head.keyword == Keyword.IF && tokens.is("else");
  }

  private boolean isLabelNext() {
    if (tokens.is(tokens.at + 1, ":") && tokens.isName(tokens.at)) {
      return true;
    }
    return tokens.is("case") || tokens.are(tokens.at, "default", ":");
  }

  /** Reads any labels, each as a statement of its own, and returns whether there was one. */
  private boolean labels() {
    int first = tokens.at;
    while (isLabelNext()) {
      CStatement label = begin();
      label.isIdle = true;
      tokens.skip();
      reader.expressions.read(Comma.ENDS);
      tokens.accept(":");
      finish(label);
    }
    return tokens.at > first;
  }

  /** Reads a head such as {@code while (a)} or {@code do}, if one is next. */
  private @Nullable Head head() {
    Keyword keyword = Keyword.starting(tokens.text());
    if (keyword == null) {
      return null;
    }
    Head head = new Head(keyword, begin(), new CBranch(reader.home, tokens.start(tokens.at++)));
    head.branch.isSwitch = keyword == Keyword.SWITCH;
    reader.names.enterBlock();
    if (keyword != Keyword.DO) {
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
    if (head.keyword == Keyword.FOR) {
      firstClause();
    }
    reader.statement = head.statement;
    int tests = reader.expressions.tests;
    head.branch.conditionStart = tokens.start(tokens.at);
    reader.expressions.full(Comma.IS_OPERATOR);
    head.branch.conditionEnd = tokens.end();
    head.branch.isOneTest = reader.expressions.tests == tests;
    if (tokens.accept(";")) {
      reader.expressions.full(Comma.IS_OPERATOR);
    }
    reader.expressions.rest();
  }

  /** Reads the {@code int i = 0;} or {@code i = 0;} of a {@code for}. */
  private void firstClause() {
    if (!reader.declarations.isNext()) {
      reader.expressions.full(Comma.IS_OPERATOR);
      tokens.accept(";");
      return;
    }
    CStatement clause = simple();
    if (clause != null) {
      clause.isClause = true;
    }
  }

  private CStatement finish(Head head) {
    if (head.keyword == Keyword.DO && tokens.is("while")) {
      head.branch.keyword = tokens.start(tokens.at++);
      header(head);
      tokens.accept(";");
    }
    reader.names.leaveBlock(tokens.end());
    head.branch.end = tokens.end();
    reader.add(head.branch);
    if (head.keyword.isLoop()) {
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
      reader.expressions.full(Comma.IS_OPERATOR);
      tokens.accept(";");
    } else if (tokens.role(first) == Role.STATEMENT || tokens.role(first) == Role.ASM) {
      boolean isGoto = tokens.is("goto");
      tokens.skip();
      boolean isAsmGoto = tokens.accept("goto");
      if (isGoto || isAsmGoto) {
        statement.form = Form.GOTO;
      }
      reader.expressions.read(Comma.IS_OPERATOR);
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
    CCall call = assignedCall(first);
    tokens.accept(";");
    if (call != null) {
      reader.calls.assign(Map.of(tokens.text(first), call), first, Form.EXPRESSION);
    }
  }

  /** The call of {@code x = f();}, if that was just read and the types are known to be equal. */
  private @Nullable CCall assignedCall(int first) {
    boolean isAssignment = tokens.is(first + 1, "=") && tokens.is(";");
    if (!isAssignment || reader.meaning(first) != Meaning.VARIABLE) {
      return null;
    }
    DeclaredType type = reader.names.typeOf(tokens.text(first), tokens.start(first));
    return reader.calls.whole(first + 2, type);
  }

  private CStatement begin() {
    CStatement statement = new CStatement(reader.home, tokens.start(tokens.at));
    statement.isInMacroArgument = inMacroArgument;
    reader.statement = statement;
    return statement;
  }

  private CStatement finish(CStatement statement) {
    statement.end = tokens.end();
    reader.add(statement);
    return statement;
  }
}
