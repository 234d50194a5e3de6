package io.github.witnesskit.replay.monitor;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Witness;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Instrumentation;
import io.github.witnesskit.replay.run.Tape;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.source.Construct;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Looks for a run that matches one violation witness. */
final class Confirmation {
  private final Monitor monitor;
  private final Plan plan;
  private final Executable executable;

  /** The first reason why a run that came close says nothing against the witness. */
  private Optional<String> nearMiss = Optional.empty();

  private @Nullable Finding found;

  Confirmation(Monitor monitor, Witness witness, Property property, Optional<DataModel> dataModel)
      throws Settled, IOException {
    this.monitor = monitor;
    plan = new Plan(witness, monitor.resolver(), property);
    if (property.has(Property.Kind.NO_DATA_RACE) || plan.goals.size() > 1) {
      throw Settled.undecided("replay cannot observe a data race");
    }
    if (plan.cycles != property.has(Property.Kind.TERMINATION)) {
      throw Settled.undecided(
          "the witness must end in a cycle for termination, and else in a target");
    }
    executable =
        monitor
            .program()
            .build(
                new Instrumentation(
                    Optional.of(property), dataModel, plan.probes.all(), Optional.empty()));
  }

  Finding find() throws IOException {
    boolean vague =
        !plan.cycles && plan.demands.stream().anyMatch(demand -> demand.anywhereOnLine != null);
    Duration time = vague ? monitor.search().dividedBy(2) : monitor.search();
    Course course = new Course(plan, executable.unobservable(), false);
    Finding strict = course.measured(follow(course, time));
    if (!vague || strict.match().isPresent()) {
      return strict;
    }
    Course lenient = new Course(plan, executable.unobservable(), true);
    Finding other = follow(lenient, time);
    if (other.match().isEmpty()) {
      return strict;
    }
    return lenient.measured(
        new Finding(
            Ruling.undecided(otherColumn(lenient, other.run().orElseThrow())),
            other.run(),
            other.match()));
  }

  private Finding follow(Course course, Duration time) throws IOException {
    found = null;
    nearMiss = Optional.empty();
    Judge judge = new Judge(plan, course, monitor.resolver());
    if (course.obstacle.isPresent()) {
      return new Finding(
          Ruling.undecided(course.obstacle.get()), Optional.empty(), Optional.empty());
    }
    Trace first = executable.run(course.script, Tape.ZEROS, monitor.firstBudget());
    Trace furthest = first;
    String searched = "";
    if (!settles(first, judge) && !plan.cycles && monitor.canSearch(first)) {
      List<Value> constants = new ArrayList<>(course.constants(OptionalInt.empty()));
      constants.addAll(monitor.program().constants());
      Search search =
          new Search(
              first, passed -> new Guesses(course.constants(OptionalInt.of(passed)), constants));
      try (Executable.Runs runs = executable.start(course.script, monitor.budget())) {
        // Only a run in a clean process counts.
        search.find(
            runs,
            time,
            monitor.budget(),
            (tape, trace) ->
                (judge.match(trace).isPresent()
                        || (nearMiss.isEmpty() && judge.nearMiss(trace).isPresent()))
                    && settles(executable.run(course.script, tape, monitor.budget()), judge));
      }
      furthest = search.best();
      searched = " (" + Words.count(search.runs(), "further run") + " found no match)";
    }
    if (found == null && !plan.cycles && monitor.wasCutShort(first)) {
      furthest = executable.run(course.script, Tape.ZEROS, monitor.budget());
      settles(furthest, judge);
    }
    if (found != null) {
      return found;
    }
    return Finding.of(
        nearMiss.map(Ruling::undecided).orElse(judge.missed(furthest, searched)), furthest);
  }

  /** Takes in a clean run, and says whether it matches. */
  private boolean settles(Trace trace, Judge judge) throws InputException {
    Trace.Failure match = judge.match(trace).orElse(null);
    if (match != null) {
      found = new Finding(judge.confirmed(trace, match), Optional.of(trace), Optional.of(match));
    } else if (nearMiss.isEmpty()) {
      nearMiss = judge.nearMiss(trace);
    }
    return match != null;
  }

  /** Names the first waypoint that a run has passed at another place than the leftmost. */
  private String otherColumn(Course lenient, Trace trace) throws InputException {
    for (int i = 0; i < trace.passed().size(); i++) {
      Waypoint waypoint = lenient.followed.get(i).waypoint;
      Construct place = plan.probes.all().get(trace.passed().get(i)).construct().orElse(null);
      if (place != null
          && waypoint.location().column().isEmpty()
          && !waypoint.location().isWholeLine()
          && !monitor.resolver().constructsOf(waypoint).contains(place)) {
        return Words.otherColumn("the waypoint", waypoint.location(), place.anchor().column());
      }
    }
    return "the witness fits only if a waypoint without a column waits for a later visit; give it its column";
  }
}
