package io.github.witnesskit.replay.monitor;

import io.github.witnesskit.Location;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Script.Check;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A plan as a script for one build, with what had to be left out of it. */
final class Course {
  /** The waypoint to follow of each segment but the last. */
  final List<Demand> followed = new ArrayList<>();

  final Script script;

  /** Why a run that misses does not refute the witness. */
  Optional<String> doubt = Optional.empty();

  /** Why a run that matches does not confirm it. */
  Optional<String> obstacle = Optional.empty();

  /** The witness's number, from 0, of each segment of the script, which leaves some out. */
  private final List<Integer> numbers = new ArrayList<>();

  private final Plan plan;
  private final Map<Check, String> unobservable;
  private final List<Script.Segment> segments = new ArrayList<>();
  private final List<Demand> avoided = new ArrayList<>();

  /** If it is lenient, a waypoint without a column may be at any place of its line. */
  Course(Plan plan, Map<Check, String> unobservable, boolean lenient) {
    this.plan = plan;
    this.unobservable = unobservable;
    int number = 0;
    for (Demand demand : plan.demands) {
      if (demand.isAvoided()) {
        avoided.add(demand);
      } else {
        follow(lenient && demand.anywhereOnLine != null ? demand.anywhereOnLine : demand);
        if (numbers.size() < followed.size()) {
          numbers.add(number);
        }
        number++;
      }
    }
    numbers.add(number);
    segments.add(new Script.Segment(avoidGuards(null), Optional.empty(), List.of()));
    script = new Script(segments, List.of(), plan.goals.stream().map(Goal::place).toList());
  }

  /** A finding of this course, with the segments of the witness that its run has passed. */
  Finding measured(Finding finding) {
    int passed = finding.run().map(trace -> numbers.get(trace.passed().size())).orElse(0);
    return finding.after(passed, plan.probes);
  }

  /** The literals of a segment, or of the whole witness. */
  List<Value> constants(OptionalInt segment) {
    List<Script.Segment> chosen =
        segment.isEmpty() ? segments : List.of(segments.get(segment.getAsInt()));
    return chosen.stream().flatMap(this::constants).distinct().toList();
  }

  private Stream<Value> constants(Script.Segment segment) {
    return Stream.concat(
        Stream.concat(segment.follow().stream(), segment.avoid().stream()).flatMap(this::constants),
        segment.given().stream().map(given -> Value.of(given.value().bits())));
  }

  private Stream<Value> constants(Script.Guard guard) {
    return Stream.concat(
        guard.way().flatMap(way -> Value.parse(Value.Type.LONG, way)).stream(),
        guard.checks().stream().flatMap(check -> plan.probes.constants(check).stream()));
  }

  private void follow(Demand planned) {
    Demand demand = planned;
    List<Check> checks = observable(demand);
    if (checks.isEmpty() && !demand.implied && demand.weaker != null) {
      noteDoubt(reason(demand));
      demand = demand.weaker;
      checks = observable(demand);
    }
    if (demand.doubt != null) {
      noteDoubt(demand.doubt);
    }
    boolean waypointOfLine =
        demand.waypoint.location().isWholeLine()
            && !(demand.waypoint instanceof Waypoint.FunctionReturn
                && !demand.waypoint.location().isAnywhere());
    boolean needed = !demand.implied && (demand.mayBeRemoved || !waypointOfLine);
    if (needed && checks.isEmpty() && !demand.checks.isEmpty() && obstacle.isEmpty()) {
      obstacle = Optional.of(reason(demand));
    }
    if (demand.implied || (checks.isEmpty() && waypointOfLine)) {
      // Its sinks at other lines stay until the next edge, and so may count for too long.
      Location at = demand.waypoint.location();
      avoided.removeIf(sink -> sink.waypoint.location().equals(at));
      if (!demand.implied || !avoided.isEmpty()) {
        noteDoubt(reason(demand));
      }
      return;
    }
    segments.add(
        new Script.Segment(avoidGuards(demand), Optional.of(demand.guard(checks)), demand.given));
    followed.add(demand);
  }

  private List<Script.Guard> avoidGuards(@Nullable Demand follow) {
    List<Script.Guard> guards = new ArrayList<>(avoided.size());
    for (Demand demand : avoided) {
      List<Check> checks = observable(demand);
      if (!checks.isEmpty()) {
        guards.add(demand.guard(checks));
      }
      // The other way of a condition whose parts replay cannot see goes unseen with it.
      boolean twin =
          follow != null
              && follow.waypoint.location().isWholeLine()
              && follow.waypoint.location().equals(demand.waypoint.location());
      if ((checks.isEmpty() || checks.size() < demand.checks.size())
          && !twin
          && obstacle.isEmpty()) {
        obstacle = Optional.of(reason(demand));
      }
      if (demand.doubt != null) {
        noteDoubt(demand.doubt);
      }
    }
    avoided.clear();
    return guards;
  }

  private List<Check> observable(Demand demand) {
    if (unobservable.isEmpty()) {
      return demand.checks;
    }
    List<Check> checks =
        demand.checks.stream()
            .filter(check -> check.whyUnobservable(unobservable) == null)
            .toList();
    if (checks.size() < demand.checks.size()) {
      noteDoubt(reason(demand));
    }
    return checks;
  }

  private String reason(Demand demand) {
    String why =
        demand.checks.stream()
            .map(check -> check.whyUnobservable(unobservable))
            .filter(Objects::nonNull)
            .findFirst()
            .map(text -> ": " + text)
            .orElse("");
    Location at = demand.waypoint.location();
    return "replay cannot observe "
        + (at.isAnywhere() ? "an edge without a line" : "the waypoint at " + at)
        + why;
  }

  private void noteDoubt(String reason) {
    doubt = doubt.isPresent() ? doubt : Optional.of(reason);
  }
}
