package io.github.witnesskit.convert;

import io.github.witnesskit.Code;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.resolve.Locations;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.resolve.ResultTypes;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Constructs;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.task.TaskSources;
import io.github.witnesskit.task.TypedValues;
import io.github.witnesskit.text.Printable;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;

/**
 * Gives a waypoint that names one place, as those of YAML do, its column and what the sources tell
 * of it. {@code line: 3} of a branching becomes the {@code if} that is leftmost on line 3.
 */
final class PlaceConverter {
  private final Resolver resolver;

  /** A long witness has few calls, so its waypoints share their locations. */
  private final IdentityHashMap<Construct, Location> known = new IdentityHashMap<>();

  PlaceConverter(Resolver resolver) {
    this.resolver = resolver;
  }

  Waypoint convert(Waypoint waypoint) throws InputException {
    Location at = waypoint.location();
    SourceFile file = resolver.requireLine(at);
    if (waypoint instanceof Waypoint.FunctionReturn || waypoint instanceof Waypoint.FunctionEnter) {
      return atCall(waypoint, file);
    }
    Construct meant =
        resolver.constructsOf(waypoint).stream()
            .findFirst()
            .orElseThrow(() -> Refusals.wrongPlace(at));
    if (waypoint instanceof Waypoint.Branching way
        && !TypedValues.canTake((Construct.Branch) meant, way.branch())) {
      throw new InputException(
          Code.BAD_CONSTRAINT,
          at.place(),
          "this branch cannot be " + Printable.excerpt(way.branch()));
    }
    if (!(waypoint instanceof Waypoint.Target)) {
      return waypoint.at(Locations.marked(Locations.of(meant), meant, resolver.index()));
    }
    Location start = Locations.startOf(meant);
    // Some validators take a target without a column for its whole line, so none is added lightly.
    if (at.column().isEmpty() && !isAloneOnLine(meant, waypoint)) {
      return waypoint.at(Locations.withoutColumn(start));
    }
    return waypoint.at(start);
  }

  /** Whether each other place for a target on the line is a part of this one. */
  private boolean isAloneOnLine(Construct meant, Waypoint target) throws InputException {
    return resolver.suitableFor(target).stream().allMatch(other -> isPartOf(other, meant));
  }

  private static boolean isPartOf(Construct part, Construct whole) {
    if (part.range().start().offset() == whole.range().start().offset()) {
      return true;
    }
    return part instanceof Construct.FullExpression expression
        && expression.statement().equals(whole);
  }

  private Waypoint atCall(Waypoint waypoint, SourceFile file) throws InputException {
    Location at = waypoint.location();
    List<Construct.Call> calls = callsOf(waypoint, file);
    if (calls.isEmpty()) {
      if (at.column().isPresent() || !(waypoint instanceof Waypoint.FunctionReturn)) {
        throw Refusals.wrongPlace(at);
      }
      // The line may call a nondet function through Verifier::nondetInt, or an unread macro.
      return waypoint.at(
          Locations.ofLine(new SourceLine(file, at.line(), Optional.empty()), at.context()));
    }
    if (waypoint instanceof Waypoint.FunctionReturn result
        && result.constraint() instanceof Constraint.Result) {
      return atCallWithValue(result, calls);
    }
    return waypoint.at(locationOf(calls.get(0)));
  }

  /** {@code \result == 5} gets a column and a type only if just the leftmost call can return 5. */
  private Waypoint atCallWithValue(Waypoint.FunctionReturn result, List<Construct.Call> calls)
      throws InputException {
    Construct.Call first = calls.get(0);
    List<Construct.Call> fitting = firstTwoThatFit(result.constraint(), calls);
    if (fitting.isEmpty()) {
      // C converts both sides of a comparison, so even -1 can equal an unsigned result.
      if (first.nondetType().isPresent() && resolver.language() == Language.JAVA) {
        return asCondition(result, calls).at(locationOf(first));
      }
      return result.at(locationOf(first));
    }
    Location exact = locationOf(fitting.get(0));
    if (!fitting.equals(List.of(first))) {
      return result.at(Locations.withoutColumn(exact));
    }
    Constraint typed = resolver.typed(result.constraint(), first).orElseThrow();
    return new Waypoint.FunctionReturn(exact, typed, result.action(), result.thread());
  }

  /** {@code \result == 16777216f} holds of two ints, so no format may write it as one value. */
  private Waypoint asCondition(Waypoint.FunctionReturn result, List<Construct.Call> calls)
      throws InputException {
    Constraint.Result constant = (Constraint.Result) result.constraint();
    if (new ResultTypes(resolver).exclude(constant, calls.subList(0, 1))) {
      throw Refusals.wrongType(result, calls.get(0));
    }
    Constraint condition = new Constraint.Expression(constant.text(resolver.language()));
    return new Waypoint.FunctionReturn(
        result.location(), condition, result.action(), result.thread());
  }

  /** Two are enough to leave a doubt, and a line may have very many calls. */
  private List<Construct.Call> firstTwoThatFit(Constraint value, List<Construct.Call> calls) {
    List<Construct.Call> fitting = new ArrayList<>(1);
    for (int i = 0; i < calls.size() && fitting.size() < 2; i++) {
      if (resolver.typed(value, calls.get(i)).isPresent()) {
        fitting.add(calls.get(i));
      }
    }
    return fitting;
  }

  private Location locationOf(Construct.Call call) {
    return known.computeIfAbsent(call, Locations::of);
  }

  /** Some tools point at a call's {@code (}, or name its first line. */
  private List<Construct.Call> callsOf(Waypoint waypoint, SourceFile file) throws InputException {
    Location at = waypoint.location();
    Constructs<Construct.Call> all = resolver.index().outline(file).calls();
    if (at.column().isEmpty()) {
      List<Construct.Call> closing = all.on(at.line());
      List<Construct.Call> starting = all.startingOn(at.line());
      return closing.isEmpty() && starting.size() == 1 ? starting : closing;
    }
    int column = at.column().getAsInt();
    Optional<Construct.Call> call = all.at(at.line(), column);
    if (call.isEmpty()) {
      call =
          TaskSources.textOf(file)
              .position(at.line(), column)
              .flatMap(inside -> all.innermost(inside.offset()));
    }
    return call.map(List::of).orElse(List.of());
  }
}
