package io.github.witnesskit.replay.c.expansion;

import io.github.witnesskit.replay.c.expansion.Expansion.Arithmetic;
import io.github.witnesskit.replay.c.expansion.Expansion.Evaluation;
import io.github.witnesskit.replay.c.expansion.Expansion.Piece;
import io.github.witnesskit.replay.c.expansion.Expansion.Span;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.source.c.lex.CKeywords.Role;
import io.github.witnesskit.source.c.read.Tokens;
import io.github.witnesskit.source.c.read.UnitReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Cuts the statements of a preprocessed text into {@link Evaluation}s. */
final class Evaluations {
  final List<Evaluation> all = new ArrayList<>();
  final List<Arithmetic> arithmetic = new ArrayList<>();
  final Declarations declarations;

  private final UnitReader reader;
  private final Tokens tokens;
  private final Variables variables;
  private final Origins origins;
  private final Jumps jumps;

  Evaluations(UnitReader reader, Variables variables, Origins origins, Jumps jumps) {
    this.reader = reader;
    tokens = reader.tokens();
    this.variables = variables;
    this.origins = origins;
    this.jumps = jumps;
    declarations = new Declarations(reader, variables);
  }

  /** Adds what a statement itself evaluates, without the statements in it. */
  void add(Construct.Statement statement, Piece piece, List<Construct.FullExpression> expressions) {
    Findings start = new Findings();
    List<Integer> declared = new ArrayList<>();
    int first = tokens.indexAt(statement.startOffset());
    start.doubt(jumps.passesOverDeclaration(statement), "a jump passes over a declaration");
    start.require(!tokens.are(first, "goto", "*"), "a computed goto");
    start.require(tokens.role(first) != Role.ASM, "assembler code");
    start.require(
        jumps.cases(statement.startOffset()).stream().allMatch(this::isClosedLabel),
        "the value of a case");
    // The closing brace of main is a statement.
    boolean startCounts = statement.form() == Form.GOTO || tokens.is(first, "}");
    if (statement.form() == Form.DECLARATION) {
      start.require(
          declarations.isClosed(first, tokens.indexAt(statement.endOffset())), "the declaration");
      for (Variable variable : variables.automaticOf(statement)) {
        startCounts = true;
        declare(variable, start, declared, expressions);
      }
    } else if (statement.form() == Form.RETURN) {
      startCounts = true;
      piece.value().ifPresent(value -> read(value, start));
      String function = statement.scope().function().orElse("");
      boolean lacksValue = piece.value().isEmpty() && hasResult(function, statement.startOffset());
      start.doubt(lacksValue, function + " returns no value");
    } else {
      for (Construct expression : expressions) {
        Findings findings = new Findings();
        read(span(expression), findings);
        add(span(expression), Optional.empty(), List.of(), findings);
      }
    }
    if (startCounts || start.doubt != null) {
      add(piece.span(), Optional.of(piece), declared, start);
    }
  }

  private boolean isClosedLabel(Construct.Statement label) {
    int first = tokens.indexAt(label.startOffset());
    int colon = tokens.indexAt(label.endOffset()) - 1;
    for (int at = first; at < colon; at = tokens.after(at)) {
      if (tokens.is(at, "...")) { // case 5 ... 7:
        return declarations.isConstant(first + 1, at) && declarations.isConstant(at + 1, colon);
      }
    }
    return tokens.is(first, "default") || declarations.isConstant(first + 1, colon);
  }

  boolean hasResult(String function, int offset) {
    return !function.equals("main") && !reader.names().resultOf(function, offset).isVoid();
  }

  private void declare(
      Variable variable,
      Findings start,
      List<Integer> declared,
      List<Construct.FullExpression> expressions) {
    Findings sizes = new Findings(); // The n of int a[n];
    for (int i = variable.from; tokens.start(i) < variable.end && i < tokens.size(); i++) {
      if (tokens.is(i, "[")) {
        read(i + 1, tokens.after(i) - 1, sizes);
      }
    }
    hoist(sizes, start);
    if (!variable.hasInitializer()) {
      declared.add(variable.end);
      return;
    }
    Findings findings = new Findings();
    findings.countOperand();
    read(variable.valueFrom, variable.valueTo, findings);
    Span whole = new Span(tokens.start(variable.valueFrom), tokens.end(variable.valueTo - 1));
    if (!tokens.is(variable.valueFrom, "{") && !isLiteral(whole)) {
      add(whole, Optional.empty(), List.of(), findings);
      return;
    }
    hoist(findings, start);
    start.arithmetic.addAll(findings.arithmetic);
    for (Construct element : expressions) {
      Span span = span(element);
      boolean isInBraces = whole.start() < span.start() && span.end() < whole.end();
      if (isInBraces && !isLiteral(span)) {
        add(span, Optional.empty(), List.of(), new Findings());
      }
    }
  }

  /** What has no place for an operator counts from the start of its statement. */
  private static void hoist(Findings findings, Findings start) {
    start.reads.addAll(findings.reads);
    start.outside.addAll(findings.outside);
    start.isUnsequenced |= findings.isUnsequenced;
    start.dereferences |= findings.dereferences;
    if (start.doubt == null) {
      start.doubt = findings.doubt;
    }
  }

  /** A string can initialise an array, and 0 a pointer, only as they are. */
  private boolean isLiteral(Span span) {
    for (int i = tokens.indexAt(span.start()); i < tokens.indexAt(span.end()); i++) {
      if (!List.of(Tokens.LITERAL, "(", ")").contains(tokens.text(i))) {
        return false;
      }
    }
    return true;
  }

  private void add(
      Span span, Optional<Piece> statement, List<Integer> declared, Findings findings) {
    Optional<SourceLine> place = origins.place(span.start());
    Map<Integer, String> reads = new LinkedHashMap<>();
    for (Variable variable : findings.reads) {
      reads.put(
          variable.end,
          variable.name + at(origins.place(variable.end - 1)) + " has no initialiser");
    }
    for (Arithmetic each : findings.arithmetic) {
      // In closed code, the sanitizer must also see the overflow of 2147483647 + 1.
      arithmetic.add(
          findings.doubt == null ? new Arithmetic(each.span(), false, each.array()) : each);
    }
    all.add(
        new Evaluation(
            span,
            statement,
            place,
            declared,
            reads,
            findings.writes.stream().map(variable -> variable.end).toList(),
            findings.outside,
            findings.dereferences,
            findings.isUnsequenced,
            Optional.ofNullable(findings.doubt).map(phrase -> phrase + at(place))));
  }

  private static String at(Optional<SourceLine> place) {
    return place.map(line -> " at " + line.file().name() + ":" + line.number()).orElse("");
  }

  private void read(Span span, Findings findings) {
    read(tokens.indexAt(span.start()), tokens.indexAt(span.end()), findings);
  }

  private void read(int from, int to, Findings findings) {
    new TermReader(reader, variables, findings).read(from, to);
  }

  static Span span(Construct construct) {
    return new Span(construct.startOffset(), construct.endOffset());
  }
}
