package io.github.witnesskit.source.c;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Violation;
import io.github.witnesskit.source.CIndex;
import io.github.witnesskit.source.Candidates;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.Constructs;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.source.c.CConstruct.CStatement;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Finds the violating call, statement or full expression at a reported place. */
final class CTargetFinder {
  private final CFiles files;

  CTargetFinder(CFiles files) {
    this.files = files;
  }

  Candidates<Construct> find(Violation violation) throws InputException {
    List<CallSite> frames = new ArrayList<>(2);
    for (CallSite frame : violation.frames()) {
      if (frames.size() < 2 && files.knows(frame.place().file())) {
        frames.add(frame);
      }
    }
    if (frames.isEmpty()) {
      throw new InputException(
          Code.NO_TARGET,
          Place.NONE,
          violation.frames().isEmpty()
              ? "the place of the violation is unknown"
              : "the violation lies outside the task's sources");
    }
    Candidates<Construct> found = candidates(files.lines(frames.get(0)));
    Place reported = frames.get(0).place();
    if (found.constructs().isEmpty()) {
      throw new InputException(Code.NO_TARGET, reported, "no statement is at this place");
    }
    List<SourceLine> before = frames.size() == 2 ? files.existingLines(frames.get(1)) : List.of();
    if (!before.isEmpty()) {
      Candidates<Construct> next = candidates(before);
      if (!next.constructs().isEmpty()
          && yields(found.constructs().get(0), next.constructs().get(0))) {
        found = next;
      }
    }
    if (!Constructs.shareLine(found.constructs())) {
      throw new InputException(Code.NO_TARGET, reported, "several lines go by this number");
    }
    return found;
  }

  /**
   * Whether the next frame is the better target: it calls the {@code reach_error} that this one is
   * in, or it is the {@code return} that led to this closing brace.
   */
  private boolean yields(Construct target, Construct next) throws InputException {
    Optional<String> function = target.scope().function();
    if (function.orElse("").equals(CIndex.REACH_ERROR)) {
      return next instanceof Construct.Call;
    }
    return target.file().text().content().charAt(target.range().start().offset()) == '}'
        && next.scope().function().equals(function)
        && next instanceof Construct.Statement statement
        && statement.form() == Form.RETURN;
  }

  /** Takes all the lines that one frame can mean. A call of the error function comes first. */
  private Candidates<Construct> candidates(List<SourceLine> lines) throws InputException {
    SourceLine first = lines.get(0);
    Set<Construct> found = new LinkedHashSet<>();
    for (boolean calls : new boolean[] {true, false}) {
      for (SourceLine line : found.isEmpty() ? lines : List.<SourceLine>of()) {
        Outline outline = files.unit(line.file()).outline();
        first = found.isEmpty() ? line : first;
        found.addAll(calls ? errorCalls(line, outline) : units(line, outline));
      }
    }
    return new Candidates<>(first, List.copyOf(found));
  }

  private static List<Construct> errorCalls(SourceLine line, Outline outline) {
    List<Construct> found = new ArrayList<>();
    for (Construct.Call call :
        line.character().isPresent()
            ? outline.calls().around(line.character().get().offset())
            : outline.calls().touching(line.number())) {
      if (call instanceof CCall own
          && own.spelling == CCall.Spelling.DIRECT
          && own.function.equals(CIndex.REACH_ERROR)) {
        found.add(call);
      }
    }
    return found;
  }

  private static List<Construct> units(SourceLine line, Outline outline) throws InputException {
    if (line.character().isPresent()) {
      return unitAt(line.character().get().offset(), outline);
    }
    SortedMap<Integer, Construct> starting = new TreeMap<>();
    for (Construct.FullExpression expression :
        outline.fullExpressions().startingOn(line.number())) {
      if (standsAlone(expression)) {
        starting.put(expression.anchor().offset(), expression);
      }
    }
    for (Construct.Statement statement : outline.statements().startingOn(line.number())) {
      if (statement instanceof CStatement own && !own.isIdle) {
        starting.put(own.start, own);
      }
    }
    if (!starting.isEmpty()) {
      return List.copyOf(starting.values());
    }
    // The line may continue a statement from above.
    SourceText text = line.file().text();
    for (int at = text.lineStart(line.number()); at < text.lineEnd(line.number()); at++) {
      if (text.content().charAt(at) > ' ') {
        return unitAt(at, outline);
      }
    }
    return List.of();
  }

  /** The innermost statement at a character, or the full expression of it that holds that. */
  private static List<Construct> unitAt(int offset, Outline outline) {
    Construct.Statement statement = outline.statements().innermost(offset).orElse(null);
    if (statement == null || statement.form() == Form.BLOCK) {
      return List.of();
    }
    Construct.FullExpression expression = outline.fullExpressions().innermost(offset).orElse(null);
    return expression != null && expression.statement().equals(statement) && standsAlone(expression)
        ? List.of(expression)
        : List.of(statement);
  }

  /**
   * A target is at the statement, unless it is in a declaration or in a condition's parentheses.
   */
  private static boolean standsAlone(Construct.FullExpression expression) {
    Form form = expression.statement().form();
    return form != Form.EXPRESSION && form != Form.RETURN;
  }
}
