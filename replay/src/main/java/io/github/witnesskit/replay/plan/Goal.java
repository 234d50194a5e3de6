package io.github.witnesskit.replay.plan;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.replay.run.Script.Guard;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.Range;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.task.TaskSources;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** A witness's target, and the rule for what counts as a violation within it. */
public record Goal(Location location, Construct place, int thread, Resolver resolver) {
  /** Where a violation is, from the best answer to the worst. */
  public enum Hit {
    WITHIN,
    /** Replay cannot tell. */
    UNSURE,
    ELSEWHERE
  }

  public Hit hitBy(Trace.Failure failure) throws InputException {
    SourceLine at = failure.at().orElse(null);
    if (at == null) {
      return Hit.UNSURE;
    }
    boolean inOtherThread = thread != Guard.ANY_THREAD && thread != failure.thread();
    if (inOtherThread || !at.file().equals(place.file())) {
      return Hit.ELSEWHERE;
    }
    if (at.character().isEmpty()) {
      return hitOnLine(at);
    }
    return hitAtCharacter(at, at.character().get().offset());
  }

  /** A violation of which only the line is known is within a target that has the line to itself. */
  private Hit hitOnLine(SourceLine at) throws InputException {
    List<? extends Construct> onLine = resolver.statementsOn(at);
    if (onLine.equals(List.of(place))) {
      return Hit.WITHIN;
    }
    Range range = place.range();
    boolean touches = range.start().line() <= at.number() && at.number() <= range.end().line();
    return touches ? Hit.UNSURE : Hit.ELSEWHERE;
  }

  private Hit hitAtCharacter(SourceLine at, int offset) throws InputException {
    if (place instanceof Construct.Call || isClosingBrace()) {
      return offset == place.range().start().offset() ? Hit.WITHIN : Hit.ELSEWHERE;
    }
    Construct statement = place;
    if (place instanceof Construct.FullExpression expression) {
      statement = expression.statement();
    }
    Optional<Construct.Statement> innermost = statementAt(at, resolver);
    if (innermost.isPresent() && isUseOfMacroAround(innermost.get(), statement)) {
      return place.range().contains(offset) ? Hit.WITHIN : Hit.ELSEWHERE;
    }
    if (!innermost.equals(Optional.of(statement))) {
      return mayLabel(offset) ? Hit.UNSURE : Hit.ELSEWHERE;
    }
    // A run reports a violation in return E; at the keyword.
    boolean isReturnedValue = innermost.get().form() == Form.RETURN;
    if (isReturnedValue || place.range().contains(offset)) {
      return Hit.WITHIN;
    }
    // The target is one clause of for (a; b; c), and the violation may be in another.
    Optional<Construct> holder =
        outline().fullExpressions().innermost(offset).map(Construct.FullExpression::statement);
    return holder.equals(Optional.of(statement)) ? Hit.ELSEWHERE : Hit.UNSURE;
  }

  /** Where a block is lost as a variable dies. */
  private boolean isClosingBrace() throws InputException {
    return TaskSources.textOf(place.file()).content().startsWith("}", place.startOffset());
  }

  /** A compiler puts all of {@code ONCE(x++;);} at the macro's name, so a target can be there. */
  private boolean isUseOfMacroAround(Construct.Statement inner, Construct statement) {
    if (!inner.isInMacroArgument() || inner.equals(statement)) {
      return false;
    }
    if (place instanceof Construct.FullExpression) {
      return true;
    }
    // In if (c) ONCE(x++;); the use of the macro is not the if.
    return statement instanceof Construct.Statement use && use.form() != Form.OTHER;
  }

  /**
   * Whether the target may be the label in {@code ERROR: reach_error();}, and the offset in the
   * statement after it. Tools differ on whether that is within the target.
   */
  private boolean mayLabel(int offset) throws InputException {
    if (resolver.language() != Language.C || !(place instanceof Construct.Statement statement)) {
      return false;
    }
    Outline outline = outline();
    boolean hasNoCode = outline.fullExpressions().startingIn(place.range()).isEmpty();
    if (statement.form() != Form.OTHER || !hasNoCode) {
      return false;
    }
    return outline
        .statements()
        .firstFrom(place.range().end().offset())
        .filter(next -> next.range().contains(offset))
        .isPresent();
  }

  private Outline outline() throws InputException {
    return resolver.index().outline(place.file());
  }

  /**
   * The column that a target without one would need, for a violation at another place of its line.
   */
  public OptionalInt columnFor(Trace.Failure failure) throws InputException {
    if (location.column().isPresent()) {
      return OptionalInt.empty();
    }
    for (Construct other : resolver.suitableFor(new Waypoint.Target(location, 0))) {
      if (new Goal(location, other, thread, resolver).hitBy(failure) == Hit.WITHIN) {
        return OptionalInt.of(other.range().start().column());
      }
    }
    return OptionalInt.empty();
  }

  /** The innermost statement at a character. */
  public static Optional<Construct.Statement> statementAt(SourceLine at, Resolver resolver)
      throws InputException {
    int offset = at.character().map(Position::offset).orElse(-1);
    return resolver
        .index()
        .outline(at.file())
        .statements()
        .innermost(offset, statement -> statement.form() != Construct.Statement.Form.BLOCK);
  }
}
