package io.github.witnesskit.replay.monitor;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.replay.run.Probe.Kind;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceLine;
import java.util.List;
import java.util.Set;

/** Plans a graph's edges that say only that a run gets to a line, or into a function. */
final class PlainEdges {
  private final Resolver resolver;
  private final Probes probes;
  private final Language language;
  private final Set<String> errorFunctions;

  PlainEdges(Resolver resolver, Probes probes, Language language, Property property) {
    this.resolver = resolver;
    this.probes = probes;
    this.language = language;
    errorFunctions = property.errorFunctions();
  }

  /** The first operation of each statement on the line, and the first after each call. */
  void addVisit(Demand demand, SourceLine line, Outline outline, boolean sameVisit)
      throws InputException {
    demand.implied = sameVisit;
    demand.mayBeRemoved = language == Language.C;
    if (!(demand.waypoint instanceof Waypoint.Target)) {
      demand.doubt =
          "the edge at " + demand.waypoint.location() + " does not say which operation it means";
    }
    for (Construct.Statement statement :
        sameVisit ? List.<Construct.Statement>of() : resolver.statementsOn(line)) {
      Position start = statement.range().start();
      Construct.Loop loop = outline.loops().at(start.line(), start.column()).orElse(null);
      demand.checks.add(
          loop == null ? probes.at(Kind.BEFORE, statement) : probes.at(Kind.LOOP, loop));
    }
    for (Construct call : sameVisit ? List.<Construct.Call>of() : ownCalls(line, outline)) {
      demand.checks.add(probes.at(Kind.RETURN, call));
    }
    for (Construct.Function function : outline.functions().touching(line.number())) {
      if (errorFunctions.contains(function.name())) {
        demand.implied = true; // The violation has happened by then.
      } else if (demand.checks.isEmpty() && !function.name().equals("main")) {
        if (line.number() <= function.body().start().line()) {
          demand.joins = true;
          demand.checks.add(probes.at(Kind.REQUIRES, function));
        } else if (language == Language.C && line.number() == function.body().end().line()) {
          demand.checks.add(probes.at(Kind.ENSURES, function));
        }
      }
    }
  }

  /** A line may enter a C function that it does not name: through a pointer, or as its head. */
  void addEntry(Demand demand, Outline outline) throws InputException {
    resolver
        .constructsOf(demand.waypoint)
        .forEach(call -> demand.checks.add(probes.at(Kind.ENTER, call)));
    String name = demand.waypoint.location().context().callee().orElse("main");
    if (language == Language.C
        && demand.checks.isEmpty()
        && !name.equals("main")
        && !errorFunctions.contains(name)) {
      outline.functions().all().stream()
          .filter(function -> function.name().equals(name))
          .forEach(function -> demand.checks.add(probes.at(Kind.REQUIRES, function)));
      demand.doubt = "the edge at " + demand.waypoint.location() + " is at no call of " + name;
    }
  }

  static List<Construct.Call> ownCalls(SourceLine line, Outline outline) {
    return outline.calls().startingOn(line.number()).stream()
        .filter(call -> call.nondetType().isEmpty() && !call.isHidden())
        .toList();
  }

  static Location whole(SourceLine line) {
    return Location.wholeLine(line.file().name(), line.number());
  }
}
