package io.github.witnesskit.replay.c.expansion;

import static io.github.witnesskit.replay.c.expansion.Evaluations.span;

import io.github.witnesskit.replay.c.expansion.Expansion.Choice;
import io.github.witnesskit.replay.c.expansion.Expansion.Definition;
import io.github.witnesskit.replay.c.expansion.Expansion.Invocation;
import io.github.witnesskit.replay.c.expansion.Expansion.Piece;
import io.github.witnesskit.replay.c.expansion.Expansion.Setting;
import io.github.witnesskit.replay.c.expansion.Expansion.Span;
import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.Scope;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.source.c.read.CConstruct;
import io.github.witnesskit.source.c.read.Tokens;
import io.github.witnesskit.source.c.read.UnitReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Describes the constructs of a preprocessed text. */
final class ExpandedParts {
  final List<Definition> functions = new ArrayList<>();

  /** By their first offsets, in order. */
  final Map<Integer, Piece> statements = new LinkedHashMap<>();

  final List<Choice> branches = new ArrayList<>();
  final List<Invocation> calls = new ArrayList<>();
  final Evaluations evaluations;
  final ScopeReader scopeReader;
  final Optional<String> doubtAtStart;

  private final UnitReader reader;
  private final Tokens tokens;
  private final Origins origins;
  private final Jumps jumps;

  ExpandedParts(UnitReader reader, Outline outline, Variables variables, Origins origins) {
    this.reader = reader;
    this.origins = origins;
    tokens = reader.tokens();
    jumps = new Jumps(tokens, outline, variables);
    evaluations = new Evaluations(reader, variables, origins, jumps);
    doubtAtStart = evaluations.declarations.doubtAtStart();
    scopeReader = new ScopeReader(tokens, outline, variables, origins, jumps, statements);
    addStatements(outline);
    outline.functions().all().forEach(function -> addFunction(function, variables));
    outline.branches().all().forEach(branch -> addBranch(branch));
    List<Optional<Construct>> written =
        outline.calls().all().stream().map(call -> origins.call(call)).toList();
    for (int i = 0; i < written.size(); i++) {
      addCall(
          outline.calls().all().get(i),
          written.get(i).filter(call -> !origins.ambiguous.contains(call)));
    }
  }

  private void addStatements(Outline outline) {
    Map<Construct, List<Construct.FullExpression>> expressions = new HashMap<>();
    for (Construct.FullExpression expression : outline.fullExpressions().all()) {
      expressions
          .computeIfAbsent(expression.statement(), key -> new ArrayList<>(1))
          .add(expression);
    }
    Piece previous = null;
    for (Construct.Statement statement : outline.statements().all()) {
      List<Construct.FullExpression> own = expressions.getOrDefault(statement, List.of());
      previous =
          new Piece(
              span(statement),
              statement.form(),
              jumps.isLabel(statement),
              setting(statement, previous),
              own.stream()
                  .filter(value -> statement.form() == Form.RETURN)
                  .findFirst()
                  .map(Evaluations::span),
              originsOf(statement));
      statements.put(statement.startOffset(), previous);
      evaluations.add(statement, previous, own);
    }
  }

  private List<Construct> originsOf(Construct.Statement statement) {
    if (tokens.is(tokens.indexAt(statement.startOffset()), "__label__")) {
      return List
          .of(); // Local labels must come first in their block, so no probe fits before them.
    }
    return origins.allAnchored(statement.startOffset(), Outline::statements);
  }

  private Setting setting(Construct.Statement statement, @Nullable Piece previous) {
    int next = tokens.indexAt(statement.endOffset());
    String before = tokens.text(tokens.indexAt(statement.startOffset()) - 1);
    if (before.equals("(")) {
      return Setting.CLAUSE;
    }
    if (isGoverned(before, previous)) {
      return Setting.GOVERNED;
    }
    return tokens.are(next, "}", ")") ? Setting.VALUE : Setting.BLOCK;
  }

  private static boolean isGoverned(String tokenBefore, @Nullable Piece previous) {
    if (tokenBefore.equals(":")) {
      // In if (a) L: f(); the statement stands where its label does.
      return previous != null && previous.setting() == Setting.GOVERNED;
    }
    return !";{}".contains(tokenBefore);
  }

  private void addFunction(Construct.Function function, Variables variables) {
    Span body = new Span(function.body().start().offset(), function.body().end().offset());
    functions.add(
        new Definition(
            function.name(),
            body,
            function.parameters(),
            function.parameters().stream()
                .flatMap(name -> variables.restricted(name, body.start()).stream())
                .toList(),
            reader.names().resultOf(function.name(), body.start()).isVoid(),
            variables.all.subMap(body.start(), body.end()).values().stream()
                .filter(Variable::startsUnassigned)
                .map(variable -> variable.end)
                .toList(),
            Optional.of(function.name() + " returns no value")
                .filter(reason -> evaluations.hasResult(function.name(), body.start())),
            origins.function(body.start())));
  }

  private void addBranch(Construct.Branch branch) {
    int keyword = tokens.indexAt(branch.anchorOffset());
    boolean isOperator = tokens.is(keyword, "?");
    if (tokens.are(keyword, "?", ":")) {
      return; // GNU C's a ?: b
    }
    String text = reader.text().content();
    // Where a macro makes the do, the source shows a loop that starts at the while.
    Optional<Construct> origin =
        origins
            .anchored(branch.anchorOffset(), Outline::branches)
            .or(() -> origins.anchored(branch.keyword().offset(), Outline::branches));
    branches.add(
        new Choice(
            isOperator
                ? Optional.empty()
                : Optional.ofNullable(statements.get(branch.startOffset())),
            condition(branch),
            branch.isSwitch(),
            jumps.cases(branch.startOffset()).stream()
                .filter(
                    label -> !isOperator && tokens.is(tokens.indexAt(label.startOffset()), "case"))
                .map(label -> text.substring(label.startOffset(), label.endOffset()))
                .toList(),
            origin,
            isOperator
                ? Optional.empty()
                : origins.anchored(branch.startOffset(), Outline::loops)));
  }

  private static Span condition(Construct.Branch branch) {
    int start = CConstruct.conditionOffset(branch);
    return new Span(start, branch.condition().map(range -> range.end().offset()).orElse(start));
  }

  private void addCall(Construct.Call call, Optional<Construct> origin) {
    int close = tokens.indexAt(call.endOffset()) - 1;
    List<Span> arguments = new ArrayList<>();
    for (int from = tokens.opener(close) + 1; from < close; ) {
      int to = TermReader.endOfItem(tokens, from, close);
      if (IntStream.range(from, to).anyMatch(tokens::isName)) {
        arguments.add(new Span(tokens.start(from), tokens.end(to - 1)));
      }
      from = to + 1;
    }
    Piece statement = statements.get(call.startOffset());
    boolean unused = false;
    if (statement != null && tokens.is(close + 1, ";")) {
      unused = statement.setting() != Setting.VALUE; // ({ f(); }) uses the result.
    }
    calls.add(
        new Invocation(
            span(call),
            call.callee().orElse(""),
            arguments,
            call.isVoid(),
            call.callee().flatMap(name -> numberFrom(name, call.startOffset())),
            unused,
            origin.map(ExpandedParts::start).or(() -> origins.place(call.startOffset())),
            origin));
  }

  private Optional<CNondetType> numberFrom(String function, int offset) {
    if (reader.names().declarationOf(function, offset) < 0) {
      return Optional.of(CNondetType.INT); // As C89 has it.
    }
    if (reader.names().meaningOf(function, offset) != Scope.Meaning.FUNCTION) {
      return Optional.empty();
    }
    return reader
        .names()
        .resultOf(function, offset)
        .asNondetType()
        .filter(type -> type != CNondetType.POINTER);
  }

  private static SourceLine start(Construct construct) {
    Position start = construct.range().start();
    return new SourceLine(construct.file(), start.line(), Optional.of(start));
  }
}
