package io.github.witnesskit.replay.monitor;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.replay.run.Probe.Kind;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Position;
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
  private final Language language;
  private final Set<String> errorFunctions;

  /** What the latest edges on one line were about. One about something else is the same visit's. */
  private final Set<String> subjects = new HashSet<>();

  private @Nullable Demand previous;

  LineDemands(Resolver resolver, Probes probes, Language language, Property property) {
    errorFunctions = property.errorFunctions();
    this.resolver = resolver;
    this.probes = probes;
    this.language = language;
  }

  Demand of(Waypoint waypoint, SourceLine line, int thread) throws InputException {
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
    if (waypoint instanceof Waypoint.Branching) {
      return simpleBranch(waypoint).isPresent() ? "?" : "";
    }
    if (waypoint instanceof Waypoint.FunctionReturn) {
      return "\\result";
    }
    boolean oneOperation =
        outline.calls().touching(line.number()).isEmpty() && statementsOn(line).size() == 1;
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
      demand.way = Optional.of(way.branch());
      demand.waits = true;
      simpleBranch(way).ifPresent(branch -> demand.checks.add(probes.at(Kind.BRANCH, branch)));
    } else if (waypoint instanceof Waypoint.FunctionEnter) {
      resolver
          .constructsOf(waypoint)
          .forEach(call -> demand.checks.add(probes.at(Kind.ENTER, call)));
    } else if (waypoint instanceof Waypoint.Visit || waypoint instanceof Waypoint.Target) {
      addVisit(demand, line, outline, sameVisit);
      return demand;
    }
    if (!demand.isAvoided()) {
      demand.weaker = new Demand(waypoint, demand.thread);
      addVisit(demand.weaker, line, outline, sameVisit);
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
    List<Construct.Statement> statements = statementsOn(line);
    List<Construct.Call> calls = ownCalls(line, outline);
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
    for (Construct.Statement statement : statements) {
      if (statement.form() == Form.DECLARATION || statement.form() == Form.EXPRESSION) {
        addIfParsed(demand, constraint, Kind.AFTER, statement);
      } else if (statement.form() != Form.OTHER) {
        addIfParsed(demand, constraint, Kind.BEFORE, statement);
      }
    }
    for (Construct branch : branchesOn(line)) {
      addIfParsed(demand, constraint, Kind.BRANCH, branch);
    }
    for (Construct call : calls) {
      addIfParsed(demand, constraint, Kind.ENTER, call);
    }
  }

  /** The first operation of each statement on the line, and the first after each call. */
  private void addVisit(Demand demand, SourceLine line, Outline outline, boolean sameVisit)
      throws InputException {
    demand.implied = sameVisit;
    if (!(demand.waypoint instanceof Waypoint.Target)) {
      demand.doubt =
          "the edge at " + demand.waypoint.location() + " does not say which operation it means";
    }
    for (Construct.Statement statement :
        sameVisit ? List.<Construct.Statement>of() : statementsOn(line)) {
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
      } else if (demand.checks.isEmpty()
          && line.number() <= function.body().start().line()
          && !function.name().equals("main")) {
        demand.checks.add(probes.at(Kind.REQUIRES, function));
      }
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

  private Optional<Construct.Branch> simpleBranch(Waypoint edge) throws InputException {
    List<? extends Construct> branches = resolver.constructsOf(edge);
    return branches.size() == 1
            && branches.get(0) instanceof Construct.Branch branch
            && branch.isOneTest()
            && !branch.isSwitch()
        ? Optional.of(branch)
        : Optional.empty();
  }

  private static List<Construct.Call> ownCalls(SourceLine line, Outline outline) {
    return outline.calls().startingOn(line.number()).stream()
        .filter(call -> call.nondetType().isEmpty() && !call.isHidden())
        .toList();
  }

  private List<Construct.Statement> statementsOn(SourceLine line) throws InputException {
    return resolver.constructsOf(new Waypoint.Visit(whole(line), Action.FOLLOW, 0)).stream()
        .map(Construct.Statement.class::cast)
        .toList();
  }

  private List<? extends Construct> branchesOn(SourceLine line) throws InputException {
    return resolver.constructsOf(new Waypoint.Branching(whole(line), "true", Action.FOLLOW, 0));
  }

  private static Location whole(SourceLine line) {
    return Location.wholeLine(line.file().name(), line.number());
  }
}
