package io.github.witnesskit.replay.monitor;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.resolve.PlaceWords;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.SourceLine;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** What a violation witness demands of a run, before a build tells what can be observed. */
final class Plan {
  final Probes probes;
  final List<Demand> demands = new ArrayList<>();

  /** Empty if the violation may be anywhere. */
  final List<Goal> goals = new ArrayList<>();

  final boolean cycles;

  private final Resolver resolver;
  private final Witness witness;
  private final WitnessLines lines;
  private final PlaceDemands places;
  private final LineDemands wholeLines;
  private int forks;

  Plan(Witness witness, Resolver resolver, Property property) throws Settled, InputException {
    this.resolver = resolver;
    this.witness = witness;
    Language language = witness.metadata().language();
    probes = new Probes(language, Set.of());
    lines = new WitnessLines(resolver, witness.metadata());
    places = new PlaceDemands(resolver, probes, witness);
    wholeLines = new LineDemands(resolver, probes, language, property);
    cycles = witness.waypoints().stream().anyMatch(waypoint -> waypoint.action() == Action.CYCLE);
    boolean threads = witness.hasThreads();
    boolean ended = false;
    for (Waypoint waypoint : witness.waypoints()) {
      if (ended && !(waypoint instanceof Waypoint.Target)) {
        throw Settled.undecided("the waypoint at " + waypoint.location() + " follows the target");
      }
      ended = waypoint instanceof Waypoint.Target;
      // Java's witnesses do not say which thread has which number.
      boolean anyThread =
          language == Language.JAVA || (waypoint.location().isWholeLine() && !threads);
      add(
          waypoint.at(lines.inTask(waypoint.location())),
          anyThread ? Script.Guard.ANY_THREAD : waypoint.thread());
    }
    if (!ended && !cycles) {
      throw Settled.undecided("the witness has no target");
    }
  }

  private void add(Waypoint waypoint, int thread) throws Settled, InputException {
    Location at = waypoint.location();
    if (waypoint instanceof Waypoint.Target && at.isAnywhere()) {
      return;
    }
    // A graph may run through headers and the models of libraries.
    if (at.isWholeLine()
        && !lines.hasFile(at)
        && (resolver.isInJdk(at) || !at.file().matches(".*\\.(c|i|java)"))) {
      demands.add(new Demand(waypoint, thread));
      return;
    }
    SourceLine line = lines.of(at);
    if (waypoint instanceof Waypoint.Target target && !at.isWholeLine()) {
      Construct place = resolver.constructsOf(target).stream().findFirst().orElse(null);
      if (place == null) {
        throw places.noPlace(at, line, PlaceWords.of(target));
      }
      places.requireFunction(at, place);
      goals.add(new Goal(at, place, thread, resolver));
      return;
    }
    if (waypoint instanceof Waypoint.Target && !isInCode(line)) {
      throw Settled.undecided(
          "no run ends with the edge at " + at + ", which is in no function or statement");
    }
    if (at.isWholeLine() && waypoint.action() != Action.AVOID && !lines.hasCode(line)) {
      throw Settled.undecided("no run passes the edge at " + at + ", as that line has no code");
    }
    Demand demand =
        at.isWholeLine()
            ? wholeLines.of(waypoint, line, thread)
            : places.of(waypoint, line, thread);
    if (waypoint instanceof Waypoint.FunctionEnter enter
        && !demand.isAvoided()
        && witness.metadata().language() == Language.C
        && resolver.startsThread(enter)) {
      demand.starts = ++forks;
    }
    demands.add(demand);
  }

  private boolean isInCode(SourceLine line) throws InputException {
    Outline outline = resolver.index().outline(line.file());
    return !outline.functions().touching(line.number()).isEmpty()
        || !outline.statements().touching(line.number()).isEmpty();
  }
}
