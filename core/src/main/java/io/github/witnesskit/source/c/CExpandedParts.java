package io.github.witnesskit.source.c;

import static io.github.witnesskit.source.c.CEvaluations.span;

import io.github.witnesskit.source.CExpansion.Choice;
import io.github.witnesskit.source.CExpansion.Definition;
import io.github.witnesskit.source.CExpansion.Invocation;
import io.github.witnesskit.source.CExpansion.Piece;
import io.github.witnesskit.source.CExpansion.Setting;
import io.github.witnesskit.source.CExpansion.Span;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.source.c.CConstruct.CBranch;
import io.github.witnesskit.source.c.CConstruct.CStatement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Describes the constructs of a preprocessed text. */
final class CExpandedParts {
  final List<Definition> functions = new ArrayList<>();

  /** By their first offsets, in order. */
  final Map<Integer, Piece> statements = new LinkedHashMap<>();

  final List<Choice> branches = new ArrayList<>();
  final List<Invocation> calls = new ArrayList<>();
  final CEvaluations evaluations;

  private final CReader reader;
  private final CTokens tokens;
  private final COrigins origins;
  private final CJumps jumps;

  CExpandedParts(CReader reader, Outline outline, CVariables variables, COrigins origins) {
    this.reader = reader;
    this.origins = origins;
    tokens = reader.tokens;
    jumps = new CJumps(tokens, outline, variables);
    evaluations = new CEvaluations(reader, variables, origins, jumps);
    addStatements(outline);
    outline.functions().all().forEach(function -> addFunction(function, variables));
    outline.branches().all().forEach(branch -> addBranch((CBranch) branch));
    List<Optional<Construct>> written =
        outline.calls().all().stream().map(call -> origins.call((CCall) call)).toList();
    for (int i = 0; i < written.size(); i++) {
      addCall(
          (CCall) outline.calls().all().get(i),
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
    for (Construct.Statement each : outline.statements().all()) {
      CStatement statement = (CStatement) each;
      List<Construct.FullExpression> own = expressions.getOrDefault(statement, List.of());
      previous =
          new Piece(
              span(statement),
              statement.form,
              jumps.isLabel(statement),
              setting(statement, previous),
              own.stream()
                  .filter(value -> statement.form == Form.RETURN)
                  .findFirst()
                  .map(CEvaluations::span),
              origins
                  .anchored(statement.start, Outline::statements)
                  // Local labels must come first in their block, so no probe fits before them.
                  .filter(origin -> !tokens.is(tokens.indexAt(statement.start), "__label__")));
      statements.put(statement.start, previous);
      evaluations.add(statement, previous, own);
    }
  }

  private Setting setting(CStatement statement, @Nullable Piece previous) {
    int next = tokens.indexAt(statement.end);
    String before = tokens.text(tokens.indexAt(statement.start) - 1);
    if (before.equals("(")) {
      return Setting.CLAUSE;
    }
    if (before.equals(":")
        ? previous != null && previous.setting() == Setting.GOVERNED
        : !";{}".contains(before)) {
      return Setting.GOVERNED;
    }
    return tokens.is(next, "}") && tokens.is(next + 1, ")") ? Setting.VALUE : Setting.BLOCK;
  }

  private void addFunction(Construct.Function function, CVariables variables) {
    Span body = new Span(function.body().start().offset(), function.body().end().offset());
    functions.add(
        new Definition(
            function.name(),
            body,
            function.parameters(),
            reader.names.resultOf(function.name(), body.start()).isVoid(),
            variables.all.subMap(body.start(), body.end()).values().stream()
                .filter(CVariable::startsUnassigned)
                .map(variable -> variable.end)
                .toList(),
            Optional.of(function.name() + " returns no value")
                .filter(reason -> evaluations.hasResult(function.name(), body.start())),
            origins.function(body.start())));
  }

  private void addBranch(CBranch branch) {
    int keyword = tokens.indexAt(branch.keyword);
    boolean isOperator = tokens.is(keyword, "?");
    if (isOperator && tokens.is(keyword + 1, ":")) {
      return;
    }
    String text = reader.home.text().content();
    Optional<Construct> origin = origins.anchored(branch.keyword, Outline::branches);
    branches.add(
        new Choice(
            isOperator ? Optional.empty() : Optional.ofNullable(statements.get(branch.start)),
            new Span(branch.conditionStart, Math.max(branch.conditionStart, branch.conditionEnd)),
            branch.isSwitch,
            jumps.cases(branch.start).stream()
                .filter(label -> !isOperator && tokens.is(tokens.indexAt(label.start), "case"))
                .map(label -> text.substring(label.start, label.end))
                .toList(),
            origin,
            isOperator ? Optional.empty() : origins.anchored(branch.start, Outline::loops)));
  }

  private void addCall(CCall call, Optional<Construct> origin) {
    int close = tokens.indexAt(call.end) - 1;
    List<Span> arguments = new ArrayList<>();
    for (int from = tokens.opener(close) + 1; from < close; ) {
      int to = COperators.endOfItem(tokens, from, close);
      if (IntStream.range(from, to).anyMatch(tokens::isName)) {
        arguments.add(new Span(tokens.start(from), tokens.end(to - 1)));
      }
      from = to + 1;
    }
    Piece statement = statements.get(call.start);
    boolean unused =
        statement != null && statement.setting() != Setting.VALUE && tokens.is(close + 1, ";");
    calls.add(
        new Invocation(
            span(call),
            call.function,
            arguments,
            call.result.isVoid(),
            unused,
            origin.map(CExpandedParts::start).or(() -> origins.place(call.start)),
            origin));
  }

  private static SourceLine start(Construct construct) {
    Position start = construct.range().start();
    return new SourceLine(construct.file(), start.line(), Optional.of(start));
  }
}
