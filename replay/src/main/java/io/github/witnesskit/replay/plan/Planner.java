package io.github.witnesskit.replay.plan;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.edge.Edge;
import io.github.witnesskit.replay.run.Probe;
import io.github.witnesskit.replay.run.Script.Guard;
import io.github.witnesskit.resolve.MarkedEdges;
import io.github.witnesskit.resolve.PlaceWords;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.SourceLine;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Goes through the waypoints of one violation witness, and makes its {@link Plan}. */
final class Planner {
  private final Witness witness;
  private final Resolver resolver;
  private final Language language;
  private final boolean hasThreads;

  /** Whether a waypoint has a thread above 0. */
  private final boolean namesThreads;

  private final Probes probes;
  private final List<Demand> demands = new ArrayList<>();
  private final List<Goal> goals = new ArrayList<>();

  private final WitnessLines lines;
  private final PlaceDemands places;
  private final LineDemands edges;

  private int startedThreads;

  /** False once a waypoint may have started a Java thread that replay does not see. */
  private boolean canCountThreads = true;

  Planner(Witness witness, Resolver resolver, Property property) {
    this.witness = witness;
    this.resolver = resolver;
    language = witness.metadata().language();
    hasThreads = witness.hasThreads();
    namesThreads = hasThreads && witness.waypoints().stream().anyMatch(each -> each.thread() > 0);
    probes = new Probes(language, Probe.Role.CONSTRAINTS, Set.of());
    lines = new WitnessLines(resolver, witness.metadata());
    places = new PlaceDemands(resolver, probes, lines, witness);
    edges = new LineDemands(resolver, probes, language, property, demands);
  }

  Plan plan() throws Settled, InputException {
    boolean ended = false;
    boolean cycles = false;
    for (int index = 0; index < witness.waypoints().size(); index++) {
      Waypoint waypoint = witness.waypoints().get(index);
      boolean isTarget = waypoint instanceof Waypoint.Target;
      if (ended && !isTarget) {
        throw Settled.undecided("the waypoint at " + waypoint.location() + " follows the target");
      }
      ended = isTarget;
      cycles |= waypoint.action() == Action.CYCLE;
      try {
        add(inTask(waypoint));
      } catch (Settled settled) {
        throw settled.at(index);
      }
    }
    if (!ended && !cycles) {
      throw Settled.undecided("the witness has no target");
    }
    return new Plan(
        probes, List.copyOf(demands), List.copyOf(goals), cycles, witness.waypoints().size() - 1);
  }

  private Waypoint inTask(Waypoint written) throws Settled, InputException {
    Waypoint waypoint = MarkedEdges.inOwnLines(written, resolver);
    Optional<String> unplaced = MarkedEdges.whyUnplaced(waypoint.location(), resolver);
    if (unplaced.isPresent() && !isHeader(waypoint.location())) {
      throw Settled.undecided(unplaced.get());
    }
    return waypoint.at(lines.inTask(waypoint.location()));
  }

  private static boolean isHeader(Location at) {
    return !at.file().matches(".*\\.(c|i|java)");
  }

  private void add(Waypoint waypoint) throws Settled, InputException {
    Location at = waypoint.location();
    if (waypoint instanceof Waypoint.Target && at.isAnywhere()) {
      return;
    }
    if (language == Language.JAVA && waypoint.thread() > startedThreads) {
      throw Settled.undecided(
          "replay cannot tell which thread is thread "
              + waypoint.thread()
              + " at "
              + at
              + ", as that needs a waypoint at the start() of each thread up to it");
    }
    if (isEdgeInLibrary(at)) {
      demands.add(new Demand.Builder(waypoint, threadOf(waypoint)).build());
      return;
    }
    SourceLine line = lines.of(at);
    if (at.isWholeLine()) {
      addEdge(Edge.of(waypoint, resolver));
    } else if (waypoint instanceof Waypoint.Target target) {
      addGoal(target, line);
    } else {
      demands.add(places.of(waypoint, line, threadOf(waypoint)));
    }
    if (!demands.isEmpty() && demands.get(demands.size() - 1).givesNull()) {
      throw Settled.nullString(at);
    }
    if (mayStartThreadUnseen(waypoint)) {
      canCountThreads = false;
    }
    if (startsNumberedThread(waypoint)) {
      int last = demands.size() - 1;
      demands.set(last, demands.get(last).starting(++startedThreads));
    }
  }

  private void addGoal(Waypoint.Target target, SourceLine line) throws Settled, InputException {
    Location at = target.location();
    List<? extends Construct> meant = resolver.constructsOf(target);
    if (meant.isEmpty()) {
      throw lines.noPlace(at, line, PlaceWords.of(target));
    }
    lines.requireFunction(at, meant.get(0));
    goals.add(new Goal(at, meant.get(0), threadOf(target), resolver));
  }

  /**
   * A graph's last edge is no goal: the run passes it, and violates the property there or later.
   */
  private void addEdge(Edge edge) throws Settled, InputException {
    Waypoint waypoint = edge.waypoint();
    if (waypoint instanceof Waypoint.Target && isBetweenFunctions(edge)) {
      throw Settled.undecided(
          "no run ends with the edge at "
              + edge.location()
              + ", which is in no function or statement");
    }
    if (waypoint.action() != Action.AVOID && !lines.hasCode(edge.line())) {
      throw Settled.undecided(
          "no run passes the edge at " + edge.location() + ", as that line has no code");
    }
    edges.add(edge, threadOf(waypoint));
  }

  private static boolean isBetweenFunctions(Edge edge) {
    return edge.functions().isEmpty() && edge.nearestStatements().isEmpty();
  }

  /** A graph may run through {@code stdlib.h} or a model of the JDK, where no probe can stand. */
  private boolean isEdgeInLibrary(Location at) {
    if (!at.isWholeLine() || resolver.fileOf(at).isPresent()) {
      return false;
    }
    return resolver.isInJdk(at) || isHeader(at);
  }

  private int threadOf(Waypoint waypoint) {
    // JLiSA-Wit takes a waypoint without a thread, and one of thread 0, in any thread.
    if (language == Language.JAVA && waypoint.thread() == 0) {
      return Guard.ANY_THREAD;
    }
    boolean inGraphWithoutThreads = waypoint.location().isWholeLine() && !hasThreads;
    return inGraphWithoutThreads ? Guard.ANY_THREAD : waypoint.thread();
  }

  /**
   * In Java, {@code pool.submit(task)} may start a thread, and {@code println(x)} looks the same.
   */
  private boolean mayStartThreadUnseen(Waypoint waypoint) throws InputException {
    if (language != Language.JAVA || !namesThreads || waypoint.action() == Action.AVOID) {
      return false;
    }
    if (!(waypoint instanceof Waypoint.FunctionEnter enter) || resolver.startsThread(enter)) {
      return false;
    }
    for (Construct call : resolver.constructsOf(enter)) {
      if (!callsOwnMethod((Construct.Call) call)) {
        return true;
      }
    }
    return false;
  }

  private boolean callsOwnMethod(Construct.Call call) throws InputException {
    String callee = call.callee().orElse("");
    return call.nondetType().isPresent()
        || resolver.index().outline(call.file()).functions().all().stream()
            .anyMatch(method -> method.name().equals(callee));
  }

  /**
   * The k-th waypoint that passes a {@code pthread_create} or a {@code start()} starts thread k.
   */
  private boolean startsNumberedThread(Waypoint waypoint) throws InputException {
    boolean needsNumbers = language == Language.C || namesThreads;
    if (!needsNumbers || !canCountThreads || waypoint.action() == Action.AVOID) {
      return false;
    }
    return waypoint instanceof Waypoint.FunctionEnter enter && resolver.startsThread(enter);
  }
}
