package io.github.witnesskit.replay.plan;

import io.github.witnesskit.Location;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.replay.plan.Demand.Need;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.replay.run.Script.Given;
import io.github.witnesskit.replay.run.Script.Guard;
import io.github.witnesskit.replay.run.Script.Join;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Plan} as a script for one build, with what had to be left out of it.
 *
 * <p>A check that the build cannot observe costs one of two things. A {@link #doubt} means that the
 * script may miss a run which the witness allows, so replay cannot reject. An {@link #obstacle}
 * means that it may match a run which the witness forbids, so replay cannot confirm.
 */
public final class Course {
  /** Where a waypoint without a column may be passed. */
  public enum Columns {
    /** At the leftmost suitable place of its line, as the format says. */
    LEFTMOST,
    /** At any suitable place. Such a run confirms nothing, but shows which column was meant. */
    ANY
  }

  /** What assumptions in a row at one statement speak of. A witness is valid if it fits either. */
  public enum Rows {
    /** Each of its own visit, as for Witch. */
    SUCCESSIVE_VISITS,
    /** All of one visit, as for CPAchecker. */
    ONE_VISIT
  }

  /** A demand, with the index of its waypoint in the witness. */
  private record Indexed(Demand demand, int index) {}

  private final Plan plan;
  private final Map<Check, String> unobservable;
  private final Script script;
  private final List<Script.Segment> segments = new ArrayList<>();

  /** The demand to follow of each segment but the last. */
  private final List<Demand> followed = new ArrayList<>();

  /** The witness's number, from 0, of each segment of the script, which leaves some out. */
  private final List<Integer> numbers = new ArrayList<>();

  /** The witness's index of the waypoint of each of the {@link #followed}. */
  private final List<Integer> followedIndices = new ArrayList<>();

  /** The same for the guards to avoid, by the segments of the script that have any. */
  private final Map<Integer, List<Integer>> avoidedIndices = new HashMap<>();

  /** The demands to avoid that wait for their segment. */
  private final List<Indexed> avoided = new ArrayList<>();

  /** The segment of the script in which the run is on its way to the latest visit. */
  private int startOfVisit;

  private OptionalInt unobserved = OptionalInt.empty();

  private Optional<String> doubt = Optional.empty();
  private Optional<String> obstacle = Optional.empty();

  /**
   * Makes the script.
   *
   * @param unobservable the checks that the build lacks, each with the reason
   */
  public Course(Plan plan, Map<Check, String> unobservable, Columns columns, Rows rows) {
    this.plan = plan;
    this.unobservable = unobservable;
    int number = 0;
    Demand previous = null;
    for (int index = 0; index < plan.demands().size(); index++) {
      Demand demand = plan.demands().get(index);
      if (demand.isAvoided()) {
        avoided.add(new Indexed(demand, index));
        continue;
      }
      boolean joinsRow = rows == Rows.ONE_VISIT && previous != null && demand.isInRowWith(previous);
      previous = demand;
      Demand placed = columns == Columns.ANY ? demand.anywhereOnLine().orElse(demand) : demand;
      if (joinsRow && !avoidsAtPlaceOf(demand)) {
        join(placed, index, number++);
      } else {
        follow(placed, index, number++);
      }
    }
    numbers.add(number);
    segments.add(new Script.Segment(takeAvoided(null), Optional.empty(), List.of()));
    script =
        new Script(
            segments, List.of(), plan.goals().stream().map(Goal::place).toList(), startOfCycle());
  }

  /** The first of the segments at the end that have a waypoint with the action "cycle". */
  private OptionalInt startOfCycle() {
    int start = followed.size();
    while (start > 0 && followed.get(start - 1).waypoint().action() == Action.CYCLE) {
      start--;
    }
    return start < followed.size() ? OptionalInt.of(start) : OptionalInt.empty();
  }

  public Script script() {
    return script;
  }

  /** The demand to follow of each segment of the script but the last. */
  public List<Demand> followed() {
    return Collections.unmodifiableList(followed);
  }

  /** Why a run that misses the script does not refute the witness. */
  public Optional<String> doubt() {
    return doubt;
  }

  /** Why a run that matches the script does not confirm the witness. */
  public Optional<String> obstacle() {
    return obstacle;
  }

  /** The waypoint that is the {@link #obstacle}, by its index in the witness. */
  public OptionalInt unobserved() {
    return unobserved;
  }

  /** The witness's number, from 0, of a segment of the script. */
  public int numberOf(int segment) {
    return numbers.get(segment);
  }

  /**
   * The witness's index of the waypoint that ends a segment of the script; for the last, of the
   * target.
   */
  public int indexOfFollowed(int segment) {
    if (segment < followedIndices.size()) {
      return followedIndices.get(segment);
    }
    return plan.end();
  }

  /** The witness's index of one of a segment's guards to avoid, if it has that guard. */
  public OptionalInt indexOfAvoided(int segment, int guard) {
    List<Integer> indices = avoidedIndices.getOrDefault(segment, List.of());
    return guard < indices.size() ? OptionalInt.of(indices.get(guard)) : OptionalInt.empty();
  }

  /** The literals of the whole witness, which a search tries as inputs. */
  public List<Value> constants() {
    return segments.stream().flatMap(this::constants).distinct().toList();
  }

  /** The literals of one segment of the script. */
  public List<Value> constants(int segment) {
    return constants(segments.get(segment)).distinct().toList();
  }

  private Stream<Value> constants(Script.Segment segment) {
    return Stream.concat(
        Stream.concat(segment.follow().stream(), segment.avoid().stream()).flatMap(this::constants),
        segment.given().stream().map(given -> Value.of(given.value().bits())));
  }

  private Stream<Value> constants(Guard guard) {
    return Stream.concat(
        guard.way().flatMap(way -> Value.parse(Value.Type.LONG, way)).stream(),
        guard.checks().stream().flatMap(check -> plan.probes().constants(check).stream()));
  }

  /** Such an avoid would be checked within the visit, which the script's rules cannot say. */
  private boolean avoidsAtPlaceOf(Demand assumption) {
    boolean avoids = avoided.stream().anyMatch(each -> each.demand().isInRowWith(assumption));
    if (avoids) {
      noteDoubt("the assumptions at " + assumption.location() + " may be meant for one visit");
    }
    return avoids;
  }

  /** Ends a segment with an assumption about the visit that has ended the segment before. */
  private void join(Demand demand, int index, int number) {
    List<Check> checks = observable(demand);
    demand.doubt().ifPresent(this::noteDoubt);
    if (checks.isEmpty()) {
      noteObstacle(demand, index);
    }
    // For y == 2 after x == 1, the call that assigns y comes before both.
    Script.Segment start = segments.get(startOfVisit);
    if (!start.given().containsAll(demand.given())) {
      List<Given> given = new ArrayList<>(start.given());
      given.addAll(demand.given());
      segments.set(startOfVisit, new Script.Segment(start.avoid(), start.follow(), given));
    }
    addSegment(demand, demand.guard(checks, Join.MUST), index, number);
  }

  private void addSegment(Demand demand, Guard guard, int index, int number) {
    segments.add(new Script.Segment(takeAvoided(demand), Optional.of(guard), demand.given()));
    followed.add(demand);
    followedIndices.add(index);
    numbers.add(number);
  }

  /** Ends a segment with a demand, or leaves the demand out. */
  private void follow(Demand demand, int index, int number) {
    List<Check> checks = observable(demand);
    boolean isBlind = checks.isEmpty() && !demand.isImplied();
    if (isBlind && demand.weaker().isPresent()) {
      noteDoubt(whyUnobserved(demand));
      follow(demand.weaker().get(), index, number);
      return;
    }
    demand.doubt().ifPresent(this::noteDoubt);
    boolean lostAllChecks = isBlind && !demand.checks().isEmpty();
    if (lostAllChecks && demand.need() != Need.IF_OBSERVABLE) {
      noteObstacle(demand, index);
    }
    boolean canDoWithout = isBlind && demand.need() != Need.ALWAYS;
    if (canDoWithout || demand.isImplied()) {
      leaveOut(demand);
      return;
    }
    startOfVisit = segments.size();
    addSegment(demand, demand.guard(checks), index, number);
  }

  /**
   * An edge that is left out takes the sinks on its own line with it. Those on other lines stay
   * until the next edge, and so may count for longer than the witness says.
   */
  private void leaveOut(Demand edge) {
    avoided.removeIf(sink -> sink.demand().location().equals(edge.location()));
    if (!edge.isImplied() || !avoided.isEmpty()) {
      noteDoubt(whyUnobserved(edge));
    }
  }

  /** The guards to avoid in the segment that ends with {@code follow}, or in the last one. */
  private List<Guard> takeAvoided(@Nullable Demand follow) {
    List<Guard> guards = new ArrayList<>(avoided.size());
    for (Indexed each : avoided) {
      Demand demand = each.demand();
      List<Check> checks = observable(demand);
      if (!checks.isEmpty()) {
        guards.add(demand.guard(checks));
        avoidedIndices
            .computeIfAbsent(segments.size(), segment -> new ArrayList<>())
            .add(each.index());
      }
      boolean mayPassUnseen = checks.isEmpty() || checks.size() < demand.checks().size();
      if (mayPassUnseen && !isOtherWay(demand, follow)) {
        noteObstacle(demand, each.index());
      }
      demand.doubt().ifPresent(this::noteDoubt);
    }
    avoided.clear();
    return guards;
  }

  /**
   * At {@code if (a && b)}, a graph follows "true" and sends "false" to a sink. Replay cannot see
   * the operands, so that sink has no check. It is no obstacle, as the edge to follow stands for
   * it.
   */
  private static boolean isOtherWay(Demand sink, @Nullable Demand follow) {
    if (follow == null) {
      return false;
    }
    return follow.location().isWholeLine() && follow.location().equals(sink.location());
  }

  /** The checks of a demand that the build has. To lose any is a doubt. */
  private List<Check> observable(Demand demand) {
    if (unobservable.isEmpty()) {
      return demand.checks();
    }
    List<Check> checks =
        demand.checks().stream()
            .filter(check -> check.whyUnobservable(unobservable) == null)
            .toList();
    if (checks.size() < demand.checks().size()) {
      noteDoubt(whyUnobserved(demand));
    }
    return checks;
  }

  private String whyUnobserved(Demand demand) {
    Location at = demand.location();
    String what = at.isAnywhere() ? "an edge without a line" : "the waypoint at " + at;
    for (Check check : demand.checks()) {
      String why = check.whyUnobservable(unobservable);
      if (why != null) {
        return "replay cannot observe " + what + ": " + why;
      }
    }
    return "replay cannot observe " + what;
  }

  private void noteDoubt(String reason) {
    if (doubt.isEmpty()) {
      doubt = Optional.of(reason);
    }
  }

  private void noteObstacle(Demand demand, int index) {
    if (obstacle.isEmpty()) {
      obstacle = Optional.of(whyUnobserved(demand));
      unobserved = OptionalInt.of(index);
    }
  }
}
