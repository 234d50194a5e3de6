package io.github.witnesskit.resolve;

import io.github.witnesskit.Code;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Constructs;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceLine;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;

/** Gives the waypoints of a witness that was read their exact places, and keeps its meaning. */
final class Converter {
  private final Resolver resolver;
  private final Witness witness;
  private final Diagnostics diagnostics;

  /** A long witness has few calls, so its waypoints share their locations. */
  private final IdentityHashMap<Construct, Location> known = new IdentityHashMap<>();

  Converter(Resolver resolver, Witness witness, Diagnostics diagnostics) {
    this.resolver = resolver;
    this.witness = witness;
    this.diagnostics = diagnostics;
  }

  List<Waypoint> waypoints() throws InputException {
    List<Waypoint> out = new ArrayList<>(witness.waypoints().size());
    LineConverter lines = new LineConverter(resolver, witness.hasThreads(), out);
    for (Waypoint waypoint : witness.waypoints()) {
      Location at = waypoint.location();
      if (resolver.isInJdk(at)) {
        diagnostics.note(
            Code.OUTSIDE_TASK, Place.of(at.file()), "this is the JDK's, so its edges are left out");
        if (waypoint instanceof Waypoint.Target) {
          lines.add(waypoint.at(Location.ANYWHERE));
        }
      } else if (at.isWholeLine()) {
        lines.add(waypoint);
      } else {
        out.add(placed(waypoint));
      }
    }
    lines.finish();
    return new SharedLines(resolver)
        .mark(withForks(witness.hasThreads() ? out : new AssumedResults(resolver).in(out)));
  }

  static InputException wrongPlace(Location at) {
    return new InputException(
        Code.UNLOCATED,
        at.place(),
        "nothing of this type can stand here, as lint explains; is this the source that was verified?");
  }

  static InputException wrongType(Waypoint.FunctionReturn result, Construct.Call call) {
    return new InputException(
        Code.WRONG_TYPE,
        result.location().place(),
        "the call returns "
            + call.nondetType().orElseThrow()
            + ", which cannot be "
            + Printable.excerpt(((Constraint.OneValue) result.constraint()).value().literal()));
  }

  private Waypoint placed(Waypoint waypoint) throws InputException {
    Location at = waypoint.location();
    SourceFile file = resolver.requireLine(at);
    if (waypoint instanceof Waypoint.FunctionReturn || waypoint instanceof Waypoint.FunctionEnter) {
      return atCall(waypoint, file);
    }
    Construct meant =
        resolver.constructsOf(waypoint).stream().findFirst().orElseThrow(() -> wrongPlace(at));
    if (waypoint instanceof Waypoint.Branching way
        && !((Construct.Branch) meant).takes(way.branch())) {
      throw new InputException(
          Code.BAD_CONSTRAINT,
          at.place(),
          "this branch cannot be " + Printable.excerpt(way.branch()));
    }
    if (!(waypoint instanceof Waypoint.Target)) {
      return waypoint.at(Locations.marked(Locations.of(meant), meant, resolver.index()));
    }
    // Some validators take a target without a column for its whole line, so none is added lightly.
    boolean certain =
        at.column().isPresent()
            || resolver.suitableFor(waypoint).stream()
                .allMatch(other -> other.equals(meant) || isPartOf(other, meant));
    Location start = Locations.startOf(meant);
    return waypoint.at(certain ? start : Locations.withoutColumn(start));
  }

  private static boolean isPartOf(Construct part, Construct whole) {
    return part.range().start().offset() == whole.range().start().offset()
        || (part instanceof Construct.FullExpression expression
            && expression.statement().equals(whole));
  }

  private Waypoint atCall(Waypoint waypoint, SourceFile file) throws InputException {
    Location at = waypoint.location();
    List<Construct.Call> calls = callsOf(waypoint, file);
    if (calls.isEmpty()) {
      if (at.column().isPresent() || !(waypoint instanceof Waypoint.FunctionReturn)) {
        throw wrongPlace(at);
      }
      // The line may call a nondet function through a method reference or an unread macro.
      return waypoint.at(
          Locations.ofLine(new SourceLine(file, at.line(), Optional.empty()), at.context()));
    }
    Construct.Call first = calls.get(0);
    if (!(waypoint instanceof Waypoint.FunctionReturn result
        && result.constraint() instanceof Constraint.Result)) {
      return waypoint.at(locationOf(first));
    }
    List<Construct.Call> fitting = new ArrayList<>(1);
    for (int i = 0; i < calls.size() && fitting.size() < 2; i++) {
      if (resolver.typed(result.constraint(), calls.get(i)).isPresent()) {
        fitting.add(calls.get(i));
      }
    }
    if (fitting.isEmpty()) {
      // C converts both sides of a comparison, so even -1 can equal an unsigned result.
      if (first.nondetType().isPresent() && resolver.language() == Language.JAVA) {
        throw wrongType(result, first);
      }
      return waypoint.at(locationOf(first));
    }
    Location exact = locationOf(fitting.get(0));
    return fitting.equals(List.of(first))
        ? new Waypoint.FunctionReturn(
            exact,
            resolver.typed(result.constraint(), first).orElseThrow(),
            result.action(),
            result.thread())
        : waypoint.at(Locations.withoutColumn(exact));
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
          file.text().position(at.line(), column).flatMap(inside -> all.innermost(inside.offset()));
    }
    return call.map(List::of).orElse(List.of());
  }

  /** Thread k is started by the k-th call that creates one. */
  private List<Waypoint> withForks(List<Waypoint> waypoints) throws InputException {
    int forks = 0;
    for (int i = 0; i < waypoints.size(); i++) {
      int thread = waypoints.get(i).thread();
      if (thread > forks && resolver.language() == Language.C) {
        throw new InputException(
            Code.UNKNOWN_THREAD,
            waypoints.get(i).location().place(),
            "no earlier waypoint starts thread " + thread);
      }
      if (waypoints.get(i) instanceof Waypoint.FunctionEnter enter
          && enter.action() != Action.AVOID
          && resolver.startsThread(enter)) {
        Optional<String> named = enter.fork().flatMap(Waypoint.Fork::function);
        Waypoint.Fork fork =
            new Waypoint.Fork(
                ++forks,
                named.isPresent() ? named : Pointing.threadFunction(resolver.constructsOf(enter)));
        waypoints.set(
            i,
            new Waypoint.FunctionEnter(
                enter.location(), Optional.of(fork), enter.action(), enter.thread()));
      }
    }
    return waypoints;
  }
}
