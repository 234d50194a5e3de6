package io.github.witnesskit.resolve;

import static io.github.witnesskit.resolve.Converted.refusal;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Outline;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the statement at which a thread passes a whole line. */
final class LineVisits {
  private final Resolver resolver;
  private final Repetition repetition;
  private final Converted converted;

  LineVisits(Resolver resolver, Repetition repetition, Converted converted) {
    this.resolver = resolver;
    this.repetition = repetition;
    this.converted = converted;
  }

  /** Adds a visit, unless the waypoints so far imply it. */
  void add(Waypoint.Visit visit, @Nullable Waypoint previous) throws InputException {
    Location at = visit.location();
    Outline outline = resolver.index().outline(resolver.requireLine(at));
    List<? extends Construct> line = resolver.constructsOf(visit);
    Construct.Function function =
        outline.functions().touching(at.line()).stream()
            .reduce((outer, inner) -> inner)
            .orElse(null);
    boolean follows = visit.action() == Action.FOLLOW;
    if (function != null && resolver.errorFunctions().contains(function.name())) {
      return; // The violation has happened by then.
    }
    boolean header =
        function != null && line.isEmpty() && at.line() <= function.body().start().line();
    if (follows && (function == null ? line.isEmpty() : header && repetition.isEntry(function))) {
      return; // Each run passes the declarations, and the start of its first function.
    }
    if (function != null && header) {
      line =
          outline.statements().startingIn(function.body()).stream()
              .filter(statement -> statement.form() != Construct.Statement.Form.BLOCK)
              .limit(1)
              .toList();
    }
    if (line.isEmpty()
        || (!header && line.get(0).anchor().line() != at.line())
        || (line.size() > 1 && !line.get(0).range().contains(line.get(line.size() - 1).range()))) {
      throw refusal(at, "the edge means the start of no single statement");
    }
    Construct statement = line.get(0);
    Location exact = Locations.of(statement);
    boolean again =
        previous != null && previous.thread() == visit.thread() && previous.location().equals(at);
    if (follows && (again ? repetition.runsOnce(statement) : converted.endsInAssumptionAt(exact))) {
      return; // It is a further operation of the same visit.
    }
    if (again
        || (follows && repetition.mayBeUnderWay(statement, converted.lastOf(visit.thread())))) {
      throw refusal(at, "the edge may mean a later part of its statement, or the next visit");
    }
    converted.waypoints.add(visit.at(exact));
  }
}
