package io.github.witnesskit.replay.monitor;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.replay.Verdict;
import io.github.witnesskit.replay.run.Probe;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.replay.run.Trace.Ending;
import io.github.witnesskit.replay.run.Trace.Failure;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.SourceLine;
import java.util.Iterator;
import java.util.Optional;
import java.util.OptionalInt;

/** Compares runs with the violation witness that they followed. */
final class Judge {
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
    for (Failure failure : trace.failures()) {
      if (!plan.cycles
          && isInLastSegment(failure)
          && hit(failure) == Goal.Hit.WITHIN
          && hasRightUnseenInputs(trace)) {
        return Optional.of(failure);
      }
    }
    return Optional.empty();
  }

  Ruling confirmed(Trace trace, Failure failure) {
    long open =
        trace.inputs().stream().limit(failure.inputs()).filter(input -> !input.given()).count();
    return new Ruling(
        Verdict.Outcome.CONFIRMED,
        Words.of(failure)
            + " after "
            + Words.count(course.followed.size(), "waypoint")
            + (open == 0 ? "" : " and " + Words.count(open, "open input")));
  }

  /** Why a run that does not match yet says nothing against the witness, if it comes that close. */
  Optional<String> nearMiss(Trace trace) throws InputException {
    for (Failure failure : trace.failures()) {
      if (!plan.cycles && isInLastSegment(failure)) {
        if (!hasRightUnseenInputs(trace)) {
          return Optional.of(
              "a call that the source does not show cannot return its waypoint's value");
        }
        for (Goal goal : plan.goals) {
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
    }
    return Optional.empty();
  }

  /** The verdict if this run, and any that the search made, does not match. */
  Ruling missed(Trace trace, String search) {
    String way = way(trace);
    if (trace.ending() == Ending.TIMED_OUT
        || trace.ending() == Ending.CUT
        || trace.ending() == Ending.UNDEFINED) {
      return Ruling.undecided(way + search);
    }
    return trace.inputs().stream()
        .filter(input -> !input.given())
        .findFirst()
        .map(input -> "the witness leaves " + Words.of(input) + " open" + search)
        .or(trace::open)
        .or(() -> course.doubt)
        .map(open -> Ruling.undecided(way + ", but " + open))
        .orElseGet(() -> Ruling.rejected(way));
  }

  /** Where a run went, in place of the target. */
  private String way(Trace trace) {
    int passed = trace.passed().size();
    Location next =
        passed < course.followed.size() ? course.followed.get(passed).waypoint.location() : null;
    if (trace.ending() == Ending.LEFT) {
      String place =
          trace.last().map(check -> " at " + Words.of(plan.probes.of(check).line())).orElse("");
      return "the run leaves the witness" + place + ", in segment " + (passed + 1);
    }
    boolean failed =
        trace.ending() == Ending.VIOLATED
            || (trace.ending() == Ending.FINISHED && !trace.failures().isEmpty());
    String ending =
        failed
            ? "the run led to " + Words.of(trace.failures().get(trace.failures().size() - 1))
            : trace.detail();
    if (next != null) {
      return ending + ", before the waypoint at " + next;
    }
    return failed && !plan.goals.isEmpty()
        ? ending + ", but the target is " + plan.goals.get(0).location()
        : ending;
  }

  /** A graph's last edge may name a statement that began before the edge ahead of it. */
  private boolean isInLastSegment(Failure failure) throws InputException {
    int missing = course.followed.size() - failure.passed();
    if (missing != 1 || failure.at().isEmpty()) {
      return missing == 0;
    }
    SourceLine at = failure.at().get();
    return course.followed.get(failure.passed()).waypoint instanceof Waypoint.Target last
        && last.location().file().equals(at.file().name())
        && (last.location().line() == at.number()
            || Goal.statementAt(at, resolver)
                .filter(resolver.constructsOf(last)::contains)
                .isPresent());
  }

  private Goal.Hit hit(Failure failure) throws InputException {
    Goal.Hit best = plan.goals.isEmpty() ? Goal.Hit.WITHIN : Goal.Hit.ELSEWHERE;
    for (Goal goal : plan.goals) {
      Goal.Hit hit = goal.hitBy(failure);
      best = hit.compareTo(best) < 0 ? hit : best;
    }
    return best;
  }

  /** Only the run tells the type of such a call, and so whether its value was cut to fit. */
  private boolean hasRightUnseenInputs(Trace trace) {
    Iterator<Trace.InputCall> unseen =
        trace.inputs().stream().filter(input -> input.given() && input.call().isEmpty()).iterator();
    for (int i = 0; i < trace.passed().size(); i++) {
      if (plan.probes.all().get(trace.passed().get(i)).kind() == Probe.Kind.UNSEEN_INPUT
          && course.followed.get(i).waypoint instanceof Waypoint.FunctionReturn call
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
