package io.github.witnesskit.replay.monitor;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.replay.plan.Course;
import io.github.witnesskit.replay.plan.Goal;
import io.github.witnesskit.replay.plan.Plan;
import io.github.witnesskit.replay.run.Probe;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.replay.run.Trace.Ending;
import io.github.witnesskit.replay.run.Trace.Failure;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.SourceLine;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** Compares runs with the violation witness that they followed. */
final class Judge {
  /** A run that ends so might have matched, had it gone on. */
  private static final Set<Ending> INCONCLUSIVE =
      Set.of(Ending.TIMED_OUT, Ending.CUT, Ending.UNDEFINED);

  private final Plan plan;
  private final Course course;
  private final Resolver resolver;

  Judge(Plan plan, Course course, Resolver resolver) {
    this.plan = plan;
    this.course = course;
    this.resolver = resolver;
  }

  /** The failure with which a run matches all of the witness, if it does. */
  Optional<Failure> match(Trace trace) throws InputException {
    for (Failure failure : failuresAtEnd(trace)) {
      if (hit(failure) == Goal.Hit.WITHIN && hasRightUnseenInputs(trace)) {
        return Optional.of(failure);
      }
    }
    return Optional.empty();
  }

  Ruling confirmed(Trace trace, Failure failure) {
    long open =
        trace.inputs().stream().limit(failure.inputs()).filter(input -> !input.given()).count();
    return Ruling.confirmed(
        Words.of(failure)
            + " after "
            + Words.count(course.followed().size(), "waypoint")
            + (open == 0 ? "" : " and " + Words.count(open, "open input")));
  }

  /** Why a run that does not match yet says nothing against the witness, if it comes that close. */
  Optional<String> nearMiss(Trace trace) throws InputException {
    for (Failure failure : failuresAtEnd(trace)) {
      if (!hasRightUnseenInputs(trace)) {
        return Optional.of(
            "a call that the source does not show cannot return its waypoint's value");
      }
      for (Goal goal : plan.goals()) {
        OptionalInt column = goal.columnFor(failure);
        if (column.isPresent() && goal.hitBy(failure) != Goal.Hit.WITHIN) {
          return Optional.of(Words.otherColumn("the target", goal.location(), column.getAsInt()));
        }
      }
      if (hit(failure) == Goal.Hit.UNSURE) {
        return Optional.of(
            "replay cannot tell whether " + Words.of(failure) + " is within the target");
      }
    }
    return Optional.empty();
  }

  /** The verdict if this run, and any that the search made, does not match. */
  Ruling missed(Trace trace, String search) {
    String way = way(trace);
    if (INCONCLUSIVE.contains(trace.ending())) {
      return Ruling.undecided(way + search);
    }
    return trace.inputs().stream()
        .filter(input -> !input.given())
        .findFirst()
        .map(input -> "the witness leaves " + Words.of(input) + " open" + search)
        .or(trace::open)
        .or(() -> course.doubt())
        .map(open -> Ruling.undecided(way + ", but " + open))
        .orElseGet(() -> hasUnpassableWaypoint() ? Ruling.misfit(way) : Ruling.rejected(way));
  }

  /** Such as the way {@code 3} without a column, on a line whose leftmost branch is an if. */
  private boolean hasUnpassableWaypoint() {
    return course.followed().stream().anyMatch(demand -> demand.checks().isEmpty());
  }

  /** Where a run went, in place of the target. */
  private String way(Trace trace) {
    int passed = trace.passed().size();
    if (trace.ending() == Ending.LEFT) {
      String place =
          trace.last().map(check -> " at " + Words.of(plan.probes().of(check).line())).orElse("");
      return "the run leaves the witness" + place + ", in segment " + (course.numberOf(passed) + 1);
    }
    boolean wentOnAfterFailure = trace.ending() == Ending.FINISHED && !trace.failures().isEmpty();
    boolean failed = trace.ending() == Ending.VIOLATED || wentOnAfterFailure;
    String ending = trace.detail();
    if (failed) {
      ending = "the run led to " + Words.of(trace.failures().get(trace.failures().size() - 1));
    }
    if (passed < course.followed().size()) {
      return ending + ", before the waypoint at " + course.followed().get(passed).location();
    }
    if (failed && !plan.goals().isEmpty()) {
      return ending + ", but the target is " + plan.goals().get(0).location();
    }
    return ending;
  }

  /** The failures of a run that come after all waypoints. None matches a witness with a cycle. */
  private List<Failure> failuresAtEnd(Trace trace) throws InputException {
    if (plan.cycles() || trace.failures().isEmpty()) {
      return List.of();
    }
    List<Failure> atEnd = new ArrayList<>();
    for (Failure failure : trace.failures()) {
      int missing = course.followed().size() - failure.passed();
      boolean lacksOnlyLastEdge = missing == 1 && isOnLastEdge(failure);
      if (missing == 0 || lacksOnlyLastEdge) {
        atEnd.add(failure);
      }
    }
    return atEnd;
  }

  /**
   * A graph's last edge may name a statement that began before the edge ahead of it, as {@code
   * assert f();} begins before the edges of {@code f}. Then the failure itself passes that edge.
   */
  private boolean isOnLastEdge(Failure failure) throws InputException {
    Waypoint next = course.followed().get(failure.passed()).waypoint();
    if (next.thread() > 0 && next.thread() != failure.thread()) {
      return false;
    }
    SourceLine at = failure.at().orElse(null);
    if (at == null || !(next instanceof Waypoint.Target last)) {
      return false;
    }
    if (!last.location().file().equals(at.file().name())) {
      return false;
    }
    return last.location().line() == at.number()
        || Goal.statementAt(at, resolver).filter(resolver.constructsOf(last)::contains).isPresent();
  }

  /** The best that any goal says. Without a goal, the violation may be anywhere. */
  private Goal.Hit hit(Failure failure) throws InputException {
    if (plan.goals().isEmpty()) {
      return Goal.Hit.WITHIN;
    }
    List<Goal.Hit> hits = new ArrayList<>();
    for (Goal goal : plan.goals()) {
      hits.add(goal.hitBy(failure));
    }
    return Collections.min(hits);
  }

  /** Only the run tells the type of such a call, and so whether its value was cut to fit. */
  private boolean hasRightUnseenInputs(Trace trace) {
    Iterator<Trace.InputCall> unseen =
        trace.inputs().stream().filter(input -> input.given() && input.call().isEmpty()).iterator();
    for (int i = 0; i < trace.passed().size(); i++) {
      Probe probe = plan.probes().all().get(trace.passed().get(i));
      if (probe.kind() != Probe.Kind.UNSEEN_INPUT) {
        continue;
      }
      if (course.followed().get(i).waypoint() instanceof Waypoint.FunctionReturn call
          && call.constraint() instanceof Constraint.Result result) {
        Value actual = unseen.hasNext() ? unseen.next().value().orElse(null) : null;
        if (actual == null || !PlainValues.gives(result.value(), result.typed(), actual)) {
          return false;
        }
      }
    }
    return true;
  }
}
