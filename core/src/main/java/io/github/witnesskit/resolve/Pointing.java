package io.github.witnesskit.resolve;

import static java.util.Comparator.comparingInt;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.io.Failures;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Constructs;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.source.c.read.CConstruct;
import io.github.witnesskit.task.TaskSources;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The format's rules for what a waypoint's location points at: with a column the construct there,
 * without one the leftmost of its kind, and for a whole line each that suits the waypoint.
 */
public final class Pointing {
  private final Resolver resolver;
  private final Waypoint waypoint;
  private final Location at;

  Pointing(Resolver resolver, Waypoint waypoint) {
    this.resolver = resolver;
    this.waypoint = waypoint;
    at = waypoint.location();
  }

  /** See {@link Resolver#constructsOf}. */
  List<? extends Construct> meant() throws InputException {
    Outline outline = outline();
    if (outline == null) {
      return List.of();
    }
    List<? extends Construct> meant = meantIn(outline);
    boolean mayBeCall = isAtCall() || waypoint instanceof Waypoint.Target;
    if (meant.isEmpty() && mayBeCall) {
      try {
        outline.requireKnownCalls(at.line());
      } catch (SourceException e) {
        throw Failures.of(e);
      }
    }
    return meant;
  }

  private List<? extends Construct> meantIn(Outline outline) throws InputException {
    if (at.isWholeLine()) {
      return onWholeLine(outline);
    }
    if (at.column().isPresent()) {
      return atColumn(outline, at.column().getAsInt()).stream().toList();
    }
    List<? extends Construct> suitable = suitable();
    return suitable.isEmpty() ? suitable : suitable.subList(0, 1);
  }

  /** See {@link Resolver#suitableFor}. */
  List<? extends Construct> suitable() throws InputException {
    Outline outline = outline();
    if (outline == null) {
      return List.of();
    }
    if (waypoint instanceof Waypoint.Branching) {
      return branches(outline);
    }
    return waypoint instanceof Waypoint.Target ? targets(outline) : kind(outline).on(at.line());
  }

  private @Nullable Outline outline() throws InputException {
    SourceFile file = resolver.fileOf(at).orElse(null);
    return file == null ? null : resolver.index().outline(file);
  }

  private boolean isAtCall() {
    return waypoint instanceof Waypoint.FunctionReturn
        || waypoint instanceof Waypoint.FunctionEnter;
  }

  private Constructs<?> kind(Outline outline) {
    if (isAtCall()) {
      return outline.calls();
    }
    return waypoint instanceof Waypoint.Branching ? outline.branches() : outline.statements();
  }

  private Optional<? extends Construct> atColumn(Outline outline, int column)
      throws InputException {
    if (waypoint instanceof Waypoint.Target) {
      return targets(outline).stream()
          .filter(target -> target.range().start().column() == column)
          .findFirst();
    }
    Optional<? extends Construct> anchored = kind(outline).at(at.line(), column);
    if (anchored.isEmpty() && waypoint instanceof Waypoint.Branching) {
      return doLoopEndingAt(outline, column);
    }
    return anchored.filter(found -> !Locations.isHidden(found));
  }

  /** We write the {@code do} of a loop, and other tools its {@code while}. */
  private Optional<Construct.Branch> doLoopEndingAt(Outline outline, int column)
      throws InputException {
    SourceText text = TaskSources.textOf(resolver.fileOf(at).orElseThrow());
    int offset = text.position(at.line(), column).map(Position::offset).orElse(-1);
    return outline.branches().innermost(offset).filter(loop -> loop.keyword().offset() == offset);
  }

  /** Those with a keyword or {@code ?} on the line, in the order of these. */
  private List<Construct.Branch> branches(Outline outline) {
    int line = at.line();
    List<Construct.Branch> found = new ArrayList<>(outline.branches().withHeadOn(line));
    found.removeIf(branch -> branch.anchor().line() != line && branch.keyword().line() != line);
    found.sort(comparingInt(branch -> firstKeywordOn(line, branch).offset()));
    return found;
  }

  /** The anchor, or the {@code while} of a loop whose {@code do} is above the line. */
  static Position firstKeywordOn(int line, Construct.Branch branch) {
    return branch.anchor().line() == line ? branch.anchor() : branch.keyword();
  }

  /** Of those that start together, the statement comes first. */
  private List<Construct> targets(Outline outline) {
    List<Construct> targets = new ArrayList<>(outline.statements().on(at.line()));
    targets.removeIf(
        found -> ((Construct.Statement) found).form() == Construct.Statement.Form.BLOCK);
    targets.addAll(outline.fullExpressions().on(at.line()));
    for (Construct.Call call : outline.calls().startingOn(at.line())) {
      if (call.callee().filter(resolver.errorFunctions()::contains).isPresent()) {
        targets.add(call);
      }
    }
    // Without a column, "} else p = 0;" means the assignment.
    boolean mayMeanBrace = at.column().isPresent() || targets.isEmpty();
    if (mayMeanBrace && resolver.countsLostBlocks()) {
      targets.addAll(CConstruct.closingBraces(outline, at.line()));
    }
    targets.sort(comparingInt(target -> target.range().start().offset()));
    return targets;
  }

  private List<? extends Construct> onWholeLine(Outline outline) {
    if (isAtCall()) {
      // Tools differ in which line of a call they name.
      List<Construct.Call> starting = named(outline.calls().startingOn(at.line()));
      return starting.isEmpty() ? named(outline.calls().touching(at.line())) : starting;
    }
    if (waypoint instanceof Waypoint.Branching) {
      return branchesTesting(outline.branches(), at.line());
    }
    return statementsRunning(outline, at.line());
  }

  /** The calls of the function that the location names; without a name, a result is an input's. */
  private List<Construct.Call> named(List<Construct.Call> calls) {
    String callee = at.context().callee().orElse("");
    if (waypoint instanceof Waypoint.FunctionEnter enter && enter.fork().isPresent()) {
      return calls.stream().filter(Construct.Call::startsThread).toList();
    }
    if (callee.isEmpty()) {
      return calls.stream().filter(call -> call.nondetType().isPresent()).toList();
    }
    Optional<String> plain = Optional.of(callee.substring(callee.lastIndexOf('.') + 1));
    return calls.stream().filter(call -> call.callee().equals(plain)).toList();
  }

  /** The branches whose keyword or condition is on a line. */
  public static List<Construct.Branch> branchesTesting(Constructs<Construct.Branch> all, int line) {
    return all.withHeadOn(line).stream().filter(branch -> testsOn(branch, line)).toList();
  }

  /** The statements that have code of their own on a line. */
  public static List<Construct.Statement> statementsRunning(Outline outline, int line) {
    List<Construct.Statement> running = new ArrayList<>();
    for (Construct.FullExpression part : outline.fullExpressions().touching(line)) {
      Construct.Statement statement = part.statement();
      if (statement.anchor().line() < line && !running.contains(statement)) {
        running.add(statement);
      }
    }
    running.sort(comparingInt(Construct::startOffset));
    running.addAll(outline.statements().on(line));
    running.removeIf(statement -> statement.form() == Construct.Statement.Form.BLOCK);
    return running;
  }

  static boolean testsOn(Construct.Branch branch, int line) {
    return branch.keyword().line() == line
        || branch
            .condition()
            .filter(test -> test.start().line() <= line && line <= test.end().line())
            .isPresent();
  }

  static boolean runsOn(Construct.Statement statement, Outline outline, int line) {
    return statement.anchor().line() == line
        || statementsRunning(outline, line).contains(statement);
  }

  /** Where the thread begins that one of these calls starts, if there is just one call. */
  public static Optional<String> threadFunction(List<? extends Construct> calls) {
    return calls.size() == 1 && calls.get(0) instanceof Construct.Call call
        ? call.threadFunction()
        : Optional.empty();
  }
}
