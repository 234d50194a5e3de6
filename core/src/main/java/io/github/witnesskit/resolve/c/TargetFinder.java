package io.github.witnesskit.resolve.c;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Violation;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.Constructs;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.source.c.CFacts;
import io.github.witnesskit.source.c.read.CCall;
import io.github.witnesskit.source.c.read.CConstruct;
import io.github.witnesskit.task.Candidates;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Finds the violating call, statement or full expression at a reported place. */
public final class TargetFinder {
  private enum Wanted {
    ERROR_CALLS,
    STATEMENTS
  }

  private final CFacts program;
  private final SiteLines siteLines;
  private final String errorFunction;

  /** Takes the name of the function whose call is the violation, such as {@code reach_error}. */
  public TargetFinder(CFacts program, String errorFunction) {
    this.program = program;
    this.errorFunction = errorFunction;
    siteLines = new SiteLines(program);
  }

  /**
   * The constructs, all on one line, that can be the target.
   *
   * @throws InputException if the violation has no known place in the task
   */
  public Candidates<Construct> find(Violation violation) throws InputException, SourceException {
    if (violation.frames().isEmpty()) {
      throw new InputException(Code.NO_TARGET, Place.NONE, "the place of the violation is unknown");
    }
    List<CallSite> frames = firstTwoInTask(violation.frames());
    if (frames.isEmpty()) {
      throw new InputException(
          Code.NO_TARGET, Place.NONE, "the violation lies outside the task's sources");
    }
    Candidates<Construct> found = candidates(siteLines.required(frames.get(0)));
    Place reported = frames.get(0).place();
    if (found.constructs().isEmpty()) {
      throw new InputException(Code.NO_TARGET, reported, "no statement is at this place");
    }
    if (frames.size() == 2) {
      found = better(found, frames.get(1));
    }
    if (!Constructs.shareLine(found.constructs())) {
      throw new InputException(Code.NO_TARGET, reported, "several lines go by this number");
    }
    return found;
  }

  private List<CallSite> firstTwoInTask(List<CallSite> frames) {
    List<CallSite> known = new ArrayList<>(2);
    for (CallSite frame : frames) {
      if (known.size() < 2 && program.knows(frame.place().file())) {
        known.add(frame);
      }
    }
    return known;
  }

  /** What was found for the first frame, unless that yields to the next. */
  private Candidates<Construct> better(Candidates<Construct> found, CallSite nextFrame)
      throws InputException, SourceException {
    List<SourceLine> lines = siteLines.existing(nextFrame);
    if (lines.isEmpty()) {
      return found;
    }
    Candidates<Construct> next = candidates(lines);
    if (next.constructs().isEmpty()) {
      return found;
    }
    return yields(found.constructs().get(0), next.constructs().get(0)) ? next : found;
  }

  /**
   * Whether the next frame is the better target: it calls the {@code reach_error} that this one is
   * in, or it is the {@code return} that led to this closing brace.
   */
  private boolean yields(Construct target, Construct next) throws InputException, SourceException {
    Optional<String> function = target.scope().function();
    if (function.orElse("").equals(errorFunction)) {
      return next instanceof Construct.Call;
    }
    boolean isClosingBrace = target.file().text().content().charAt(target.startOffset()) == '}';
    if (isClosingBrace) {
      return isReturn(next) && next.scope().function().equals(function);
    }
    return false;
  }

  private static boolean isReturn(Construct target) {
    Construct whole = target instanceof Construct.FullExpression part ? part.statement() : target;
    return whole instanceof Construct.Statement statement && statement.form() == Form.RETURN;
  }

  /** Takes all the lines that one frame can mean. A call of the error function comes first. */
  private Candidates<Construct> candidates(List<SourceLine> lines)
      throws InputException, SourceException {
    Candidates<Construct> calls = collect(lines, Wanted.ERROR_CALLS);
    if (!calls.constructs().isEmpty()) {
      return calls;
    }
    return collect(lines, Wanted.STATEMENTS);
  }

  /** The result names the first line that has what is wanted. */
  private Candidates<Construct> collect(List<SourceLine> lines, Wanted wanted)
      throws InputException, SourceException {
    SourceLine first = lines.get(0);
    Set<Construct> found = new LinkedHashSet<>();
    for (SourceLine line : lines) {
      Outline outline = program.unit(line.file()).outline();
      if (found.isEmpty()) {
        first = line;
      }
      found.addAll(
          wanted == Wanted.ERROR_CALLS
              ? errorCalls(line, outline)
              : statementsOrExpressions(line, outline));
    }
    return new Candidates<>(first, List.copyOf(found));
  }

  private List<Construct> errorCalls(SourceLine line, Outline outline) {
    List<Construct> found = new ArrayList<>();
    for (Construct.Call call : callsAt(line, outline)) {
      if (CCall.isWrittenOut(call) && call.callee().orElse("").equals(errorFunction)) {
        found.add(call);
      }
    }
    return found;
  }

  private static List<Construct.Call> callsAt(SourceLine line, Outline outline) {
    if (line.character().isPresent()) {
      return outline.calls().around(line.character().get().offset());
    }
    return outline.calls().touching(line.number());
  }

  private static List<Construct> statementsOrExpressions(SourceLine line, Outline outline)
      throws InputException, SourceException {
    if (line.character().isPresent()) {
      return statementOrExpressionAt(line.character().get().offset(), outline);
    }
    SortedMap<Integer, Construct> starting = new TreeMap<>();
    for (Construct.FullExpression expression :
        outline.fullExpressions().startingOn(line.number())) {
      if (standsAlone(expression)) {
        starting.put(expression.anchor().offset(), expression);
      }
    }
    for (Construct.Statement statement : outline.statements().startingOn(line.number())) {
      if (!CConstruct.isIdle(statement) && returnedValue(statement, outline).isEmpty()) {
        starting.put(statement.startOffset(), statement);
      }
    }
    if (!starting.isEmpty()) {
      return List.copyOf(starting.values());
    }
    // The line may continue a statement from above.
    SourceText text = line.file().text();
    for (int at = text.lineStart(line.number()); at < text.lineEnd(line.number()); at++) {
      if (text.content().charAt(at) > ' ') {
        return statementOrExpressionAt(at, outline);
      }
    }
    return List.of();
  }

  /** The innermost statement at a character, or the full expression of it that holds that. */
  private static List<Construct> statementOrExpressionAt(int offset, Outline outline) {
    Construct.Statement statement = outline.statements().innermost(offset).orElse(null);
    if (statement == null || statement.form() == Form.BLOCK) {
      return List.of();
    }
    Construct.FullExpression expression = outline.fullExpressions().innermost(offset).orElse(null);
    if (expression == null || !expression.statement().equals(statement)) {
      return List.of(returnedValue(statement, outline).orElse(statement));
    }
    return List.of(standsAlone(expression) ? expression : statement);
  }

  private static Optional<Construct> returnedValue(Construct.Statement statement, Outline outline) {
    if (statement.form() != Form.RETURN) {
      return Optional.empty();
    }
    return outline.fullExpressions().startingIn(statement.range()).stream()
        .findFirst()
        .map(Construct.class::cast);
  }

  /** Only the expression of an expression statement starts where its statement does. */
  private static boolean standsAlone(Construct.FullExpression expression) {
    return expression.statement().form() != Form.EXPRESSION;
  }
}
