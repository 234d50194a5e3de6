package io.github.witnesskit.replay.monitor;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.CIndex;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceLine;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** A witness's target, and the rule for what counts as a violation within it. */
record Goal(Location location, Construct place, int thread, Resolver resolver) {
  /** Where a violation is. */
  enum Hit {
    WITHIN,
    /** Replay cannot tell. */
    UNSURE,
    ELSEWHERE
  }

  Hit hitBy(Trace.Failure failure) throws InputException {
    SourceLine at = failure.at().orElse(null);
    if (at == null) {
      return Hit.UNSURE;
    }
    if (!at.file().equals(place.file())
        || (thread != Script.Guard.ANY_THREAD && thread != failure.thread())) {
      return Hit.ELSEWHERE;
    }
    Construct own =
        place instanceof Construct.FullExpression expression ? expression.statement() : place;
    if (at.character().isEmpty()) {
      List<? extends Construct> onLine = resolver.statementsOn(at);
      boolean touches =
          place.range().start().line() <= at.number() && at.number() <= place.range().end().line();
      return onLine.equals(List.of(place)) ? Hit.WITHIN : touches ? Hit.UNSURE : Hit.ELSEWHERE;
    }
    int offset = at.character().get().offset();
    if (place instanceof Construct.Call) {
      return offset == place.range().start().offset() ? Hit.WITHIN : Hit.ELSEWHERE;
    }
    if (!statementAt(at, resolver).filter(own::equals).isPresent()) {
      return mayLabel(offset) ? Hit.UNSURE : Hit.ELSEWHERE;
    }
    boolean inAnother =
        resolver
            .index()
            .outline(at.file())
            .fullExpressions()
            .innermost(offset)
            .filter(expression -> expression.statement().equals(own))
            .isPresent();
    return place.range().contains(offset) ? Hit.WITHIN : inAnother ? Hit.ELSEWHERE : Hit.UNSURE;
  }

  /** Whether this may be a label of the statement around an offset. Tools differ on that case. */
  private boolean mayLabel(int offset) throws InputException {
    Outline outline = resolver.index().outline(place.file());
    return resolver.index() instanceof CIndex
        && place instanceof Construct.Statement statement
        && statement.form() == Construct.Statement.Form.OTHER
        && outline.fullExpressions().startingIn(place.range()).isEmpty()
        && outline
            .statements()
            .firstFrom(place.range().end().offset())
            .filter(next -> next.range().contains(offset))
            .isPresent();
  }

  /**
   * The column that a target without one would need, for a violation at another place of its line.
   */
  OptionalInt columnFor(Trace.Failure failure) throws InputException {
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
  static Optional<Construct.Statement> statementAt(SourceLine at, Resolver resolver)
      throws InputException {
    return resolver
        .index()
        .outline(at.file())
        .statements()
        .around(at.character().map(Position::offset).orElse(-1))
        .stream()
        .filter(statement -> statement.form() != Construct.Statement.Form.BLOCK)
        .findFirst();
  }
}
