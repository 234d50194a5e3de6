package io.github.witnesskit.replay.monitor;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.replay.run.Probe.Kind;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.SourceLine;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Plans the waypoints that name a whole line, as the edges of a graph do. Tools cut a line into
 * operations in different ways, so only a call's result and a simple condition are observed just as
 * they were meant. Any other edge leaves a doubt.
 */
final class LineDemands {
  private final Resolver resolver;
  private final Probes probes;
  private final BranchEdges branches;
  private final Language language;
  private final PlainEdges plain;

  /** What the latest edges on one line were about. One about something else is the same visit's. */
  private final Set<String> subjects = new HashSet<>();

  private @Nullable Demand previous;

  /** Whether an edge has been inside a function. */
  private boolean started;

  LineDemands(Resolver resolver, Probes probes, Language language, Property property) {
    plain = new PlainEdges(resolver, probes, language, property);
    this.resolver = resolver;
    this.probes = probes;
    this.language = language;
    branches = new BranchEdges(resolver, probes);
  }

  Demand of(Waypoint waypoint, SourceLine line, int thread) throws Settled, InputException {
    Outline outline = resolver.index().outline(line.file());
    Demand before = previous;
    boolean sameLine =
        before != null
            && before.thread == thread
            && before.waypoint.location().equals(waypoint.location());
    Demand demand = new Demand(waypoint, thread);
    if (demand.isAvoided()) {
      return plan(demand, line, outline, false);
    }
    if (language == Language.C
        && waypoint instanceof Waypoint.Branching way
        && branches.hasNoTest(way, outline, resolver.statementsOn(line))) {
      throw Settled.undecided("replay finds no branch for the edge at " + way.location());
    }
    branches.pass(branchOn(line));
    if (!sameLine) {
      subjects.clear();
    }
    String subject = subjectOf(waypoint, line, outline);
    boolean sameVisit = sameLine && (subject.isEmpty() || !subjects.contains(subject));
    if (!sameVisit) {
      subjects.clear();
    }
    subjects.add(subject);
    plan(demand, line, outline, sameVisit);
    started |= !demand.checks.isEmpty() && !outline.functions().touching(line.number()).isEmpty();
    // A second word on a call that has its value must say the same.
    if (sameVisit && before != null && !demand.given.isEmpty() && !before.given.isEmpty()) {
      demand.implied = before.given.containsAll(demand.given);
    }
    previous = demand.implied && demand.given.isEmpty() ? before : demand;
    return demand;
  }

  /** Empty for an edge of which one visit can have any number. */
  private String subjectOf(Waypoint waypoint, SourceLine line, Outline outline)
      throws InputException {
    if (waypoint instanceof Waypoint.Assumption assumption) {
      return assumption.constraint() instanceof Constraint.Variable variable
          ? variable.name()
          : assumption.constraint().text(language).split("==", 2)[0];
    }
    if (waypoint instanceof Waypoint.Branching way) {
      return branches.isSimple(way) ? "?" : "";
    }
    if (waypoint instanceof Waypoint.FunctionReturn) {
      return "\\result";
    }
    boolean oneOperation =
        outline.calls().touching(line.number()).isEmpty()
            && resolver.statementsOn(line).size() == 1;
    return waypoint instanceof Waypoint.FunctionEnter
        ? "("
        : oneOperation && waypoint instanceof Waypoint.Visit ? ";" : "";
  }

  private Demand plan(Demand demand, SourceLine line, Outline outline, boolean sameVisit)
      throws InputException {
    Waypoint waypoint = demand.waypoint;
    if (waypoint instanceof Waypoint.FunctionReturn result && !demand.isAvoided()) {
      addResult(demand, result, result.constraint(), line);
      return demand;
    }
    if (waypoint instanceof Waypoint.Assumption assumption && !demand.isAvoided()) {
      Waypoint.FunctionReturn result = resolver.asResult(assumption).orElse(null);
      if (result == null) {
        addAssumption(demand, assumption, line, outline, sameVisit);
      } else {
        addResult(demand, result, assumption.constraint(), line);
        return demand;
      }
    } else if (waypoint instanceof Waypoint.Branching way) {
      branches.plan(demand, way, outline);
    } else if (waypoint instanceof Waypoint.FunctionEnter) {
      plain.addEntry(demand, outline);
    } else if (waypoint instanceof Waypoint.Visit || waypoint instanceof Waypoint.Target) {
      plain.addVisit(demand, line, outline, sameVisit);
      return demand;
    }
    if (!demand.isAvoided()) {
      demand.weaker = new Demand(waypoint, demand.thread);
      plain.addVisit(demand.weaker, line, outline, sameVisit);
    }
    return demand;
  }

  private void addResult(
      Demand demand, Waypoint.FunctionReturn result, Constraint written, SourceLine line)
      throws InputException {
    List<? extends Construct> calls = resolver.constructsOf(result);
    for (Construct construct : calls) {
      Construct.Call call = (Construct.Call) construct;
      if (resolver.typed(result.constraint(), call).orElse(null)
          instanceof Constraint.Result typed) {
        demand.give(call, typed.value(), (Constraint.OneValue) written);
        demand.checks.add(probes.at(Kind.RETURN, call));
      } else {
        addIfParsed(demand, result.constraint(), Kind.RETURN, call);
      }
    }
    if (result.constraint() instanceof Constraint.Result one && result.location().isWholeLine()) {
      demand.giveUnseen(line, one.value(), probes);
    }
    if (calls.size() > 1) {
      demand.doubt = "the edge at " + result.location() + " can mean more than one call";
    }
  }

  private void addAssumption(
      Demand demand,
      Waypoint.Assumption assumption,
      SourceLine line,
      Outline outline,
      boolean sameVisit)
      throws InputException {
    List<Construct.Statement> statements = resolver.statementsOn(line);
    List<Construct.Call> calls = PlainEdges.ownCalls(line, outline);
    Constraint constraint = assumption.constraint();
    demand.doubt =
        "the edge at " + assumption.location() + " does not say after which operation it holds";
    demand.joins = sameVisit;
    demand.waits = statements.size() > 1 || !calls.isEmpty();
    Optional<String> scope = assumption.location().context().function();
    if (language == Language.C
        && scope.isPresent()
        && !calls.isEmpty()
        && !calls.get(0).scope().function().equals(scope)) {
      return; // It is about the parameters of the function that is called.
    }
    if (language == Language.C
        && !started
        && outline.functions().touching(line.number()).isEmpty()) {
      // A global variable has its first value when main begins.
      demand.joins = true;
      outline.functions().all().stream()
          .filter(function -> function.name().equals("main"))
          .forEach(main -> addIfParsed(demand, constraint, Kind.REQUIRES, main));
    }
    for (Construct.Statement statement : statements) {
      if (statement.form() == Form.DECLARATION || statement.form() == Form.EXPRESSION) {
        addIfParsed(demand, constraint, Kind.AFTER, statement);
      } else if (statement.form() != Form.OTHER) {
        addIfParsed(demand, constraint, Kind.BEFORE, statement);
      }
    }
    for (Construct branch : resolver.constructsOf(branchOn(line))) {
      addIfParsed(demand, constraint, Kind.BRANCH, branch);
    }
    for (Construct call : calls) {
      addIfParsed(demand, constraint, Kind.ENTER, call);
    }
  }

  /** An assumption that is no expression, such as an initialiser list, cannot be observed. */
  private void addIfParsed(Demand demand, Constraint constraint, Kind kind, Construct construct) {
    try {
      demand.checks.add(probes.that(constraint.text(language), kind, construct));
    } catch (InputException e) {
      demand.doubt = demand.waypoint.location() + ": " + e.diagnostic().message();
    }
  }

  private static Waypoint.Branching branchOn(SourceLine line) {
    return new Waypoint.Branching(PlainEdges.whole(line), "true", Action.FOLLOW, 0);
  }
}
