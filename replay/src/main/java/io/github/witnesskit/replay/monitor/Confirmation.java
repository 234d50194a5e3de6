package io.github.witnesskit.replay.monitor;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Witness;
import io.github.witnesskit.replay.plan.Course;
import io.github.witnesskit.replay.plan.Plan;
import io.github.witnesskit.replay.plan.Settled;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Instrumentation;
import io.github.witnesskit.replay.run.Tape;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.replay.search.Effort;
import io.github.witnesskit.replay.search.Search;
import io.github.witnesskit.source.Construct;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Looks for a run that matches one violation witness. It builds the program with the probes of the
 * witness's {@link Plan}, runs it with zeros for the open inputs, and then lets a {@link Search}
 * try others. The {@link Judge} says whether a run matches.
 */
final class Confirmation {
  private final Monitor monitor;
  private final Plan plan;
  private final Instrumentation request;
  private final Executable executable;

  /** The first reason why a run that came close says nothing against the witness. */
  private Optional<String> nearMiss = Optional.empty();

  private @Nullable Finding found;

  Confirmation(Monitor monitor, Witness witness, Property property, Optional<DataModel> dataModel)
      throws Settled, IOException {
    this.monitor = monitor;
    plan = Plan.of(witness, monitor.resolver(), property);
    if (property.has(Property.Kind.NO_DATA_RACE) || plan.goals().size() > 1) {
      throw Settled.undecided("replay cannot observe a data race");
    }
    if (plan.cycles() != property.has(Property.Kind.TERMINATION)) {
      throw Settled.undecided(
          "the witness must end in a cycle for termination, and else in a target");
    }
    request =
        new Instrumentation(
            Optional.of(property), dataModel, plan.probes().all(), Optional.empty());
    executable = monitor.program().build(request);
  }

  Finding find() throws IOException {
    if (!plan.hasRows()) {
      return find(Course.Rows.SUCCESSIVE_VISITS, monitor.search());
    }
    Effort half = monitor.search().half();
    Finding successive = find(Course.Rows.SUCCESSIVE_VISITS, half);
    if (successive.ruling().answer() == Ruling.Answer.CONFIRMED) {
      return successive;
    }
    return better(successive, find(Course.Rows.ONE_VISIT, half));
  }

  /**
   * Of two readings: a witness is rejected only if both are, and else the further run tells more.
   */
  private static Finding better(Finding first, Finding second) {
    for (Ruling.Answer answer : List.of(Ruling.Answer.CONFIRMED, Ruling.Answer.UNDECIDED)) {
      boolean firstHasIt = first.ruling().answer() == answer;
      boolean secondHasIt = second.ruling().answer() == answer;
      if (firstHasIt != secondHasIt) {
        return firstHasIt ? first : second;
      }
    }
    boolean getsFurther = second.progress().segmentsPassed() > first.progress().segmentsPassed();
    return getsFurther ? second : first;
  }

  private Finding find(Course.Rows rows, Effort search) throws IOException {
    boolean triesOtherColumns = !plan.cycles() && plan.hasOtherColumns();
    Effort effort = triesOtherColumns ? search.half() : search;
    Course course = new Course(plan, executable.unobservable(), Course.Columns.LEFTMOST, rows);
    Finding strict = measured(follow(course, effort), course);
    if (!triesOtherColumns || strict.match().isPresent()) {
      return strict;
    }
    Course lenient = new Course(plan, executable.unobservable(), Course.Columns.ANY, rows);
    Finding other = follow(lenient, effort);
    if (other.match().isEmpty()) {
      return strict;
    }
    Ruling wrongColumn = Ruling.undecided(otherColumn(lenient, other.run().orElseThrow()));
    return measured(new Finding(wrongColumn, other.run(), other.match()), lenient);
  }

  private Finding measured(Finding finding, Course course) {
    return finding.with(Progress.of(finding, plan, course));
  }

  private Finding follow(Course course, Effort effort) throws IOException {
    found = null;
    nearMiss = Optional.empty();
    Judge judge = new Judge(plan, course, monitor.resolver());
    if (course.obstacle().isPresent()) {
      return new Finding(
          Ruling.undecided(course.obstacle().get()), Optional.empty(), Optional.empty());
    }
    Trace first = executable.run(course.script(), Tape.ZEROS, monitor.firstBudget());
    settles(first, judge);
    if (plan.cycles()) {
      // No run shows that a program never ends.
      return Finding.of(judge.missed(first, ""), first);
    }
    Trace furthest = first;
    String searched = "";
    if (found == null && monitor.canSearch(first)) {
      Search search = search(course, judge, first, effort);
      furthest = search.best();
      searched = " (" + Words.count(search.runs(), "further run") + " found no match)";
    }
    if (found == null && monitor.wasCutShort(first)) {
      furthest = executable.run(course.script(), Tape.ZEROS, monitor.budget());
      settles(furthest, judge);
    }
    if (found != null) {
      return found;
    }
    return Finding.of(
        nearMiss.map(Ruling::undecided).orElse(judge.missed(furthest, searched)), furthest);
  }

  /** Tries values for the open inputs, until a run matches or the effort is spent. */
  private Search search(Course course, Judge judge, Trace first, Effort effort) throws IOException {
    List<Value> all = course.constants();
    Search search = new Search(first, effort, passed -> nearFirst(course.constants(passed), all));
    // The runs of a search share a process, so one counts only when a clean one repeats it.
    Search.Wanted matches =
        (tape, trace) ->
            isWorthRepeating(trace, judge)
                && settles(executable.run(course.script(), tape, monitor.budget()), judge);
    monitor.run(search, request, course.script(), matches, runs -> {});
    return search;
  }

  private static Stream<Value> nearFirst(List<Value> ofSegment, List<Value> ofWitness) {
    return Stream.concat(ofSegment.stream(), ofWitness.stream());
  }

  private boolean isWorthRepeating(Trace trace, Judge judge) throws InputException {
    if (judge.match(trace).isPresent()) {
      return true;
    }
    return nearMiss.isEmpty() && judge.nearMiss(trace).isPresent();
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
      Waypoint waypoint = lenient.followed().get(i).waypoint();
      Construct place = plan.probes().all().get(trace.passed().get(i)).construct().orElse(null);
      Location at = waypoint.location();
      boolean meansLeftmost = at.column().isEmpty() && !at.isWholeLine();
      if (place == null || !meansLeftmost) {
        continue;
      }
      if (!monitor.resolver().constructsOf(waypoint).contains(place)) {
        return Words.otherColumn("the waypoint", at, place.anchor().column());
      }
    }
    return "the witness fits only if a waypoint without a column waits for a later visit; give it its column";
  }
}
