package io.github.witnesskit.resolve;

import io.github.witnesskit.Location;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.resolve.java.JavaTaskIndex;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.task.TaskIndex;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Tells apart the calls of a line that are always made together. Of four values reported for {@code
 * nondetInt() + nondetInt()}, the first and third are the left call's: in each thread, the calls
 * take their values in turn. That holds only if the waypoints show whole rounds of them; three
 * values would leave the round in doubt, and all three without a column.
 */
public final class CallOrder {
  /** Some calls that are always made together. */
  private static final class Round {
    private final List<Construct.Call> calls;

    /** For each thread that is within a round, the index of its next call. */
    private final Map<Integer, Integer> turns = new HashMap<>();

    private boolean doubtful;

    Round(List<Construct.Call> calls) {
      this.calls = calls;
    }
  }

  private final TaskIndex index;
  private final Map<List<Construct.Call>, Optional<Round>> rounds = new HashMap<>();
  private final IdentityHashMap<Waypoint, Round> open = new IdentityHashMap<>();
  private final Map<Location, Round> byCall = new HashMap<>();
  private final Map<Location, List<Round>> byLine = new HashMap<>();

  /** A long line gives the same list for each of its values, and hashing it is slow. */
  private List<Construct.Call> latest = List.of();

  private Optional<Round> latestRound = Optional.empty();

  public CallOrder(TaskIndex index) {
    this.index = index;
  }

  /** Whether the order of their values can tell these calls apart. */
  public boolean canTell(List<Construct.Call> calls) {
    return calls.size() > 1 && roundOf(calls).isPresent();
  }

  /** Notes a waypoint that stands for one of these calls, of which {@link #canTell} holds. */
  public void defer(Waypoint waypoint, List<Construct.Call> calls) {
    open.put(waypoint, roundOf(calls).orElseThrow());
  }

  /** The call of each deferred waypoint for which the order of all leaves no doubt. */
  public IdentityHashMap<Waypoint, Construct.Call> settle(List<Waypoint> waypoints) {
    IdentityHashMap<Waypoint, Construct.Call> settled = new IdentityHashMap<>();
    Map<Integer, List<Round>> underWay = new HashMap<>();
    for (Waypoint waypoint : waypoints) {
      List<Round> here = roundsOnLineOf(waypoint);
      List<Round> begun = underWay.computeIfAbsent(waypoint.thread(), key -> new ArrayList<>());
      // Only other results of its own line can come within a round.
      for (Round interrupted : begun) {
        if (!here.contains(interrupted)) {
          interrupted.doubtful = true;
        }
      }
      Round round = open.get(waypoint);
      if (round == null && !here.isEmpty()) {
        round = byCall.get(waypoint.location()); // It has its column, and takes its turn too.
      }
      if (round != null) {
        settled.put(waypoint, takeTurn(round, waypoint, begun));
      } else if (waypoint.location().column().isEmpty()) {
        here.forEach(other -> other.doubtful = true);
      }
    }
    underWay.values().forEach(unfinished -> unfinished.forEach(round -> round.doubtful = true));
    settled
        .keySet()
        .removeIf(waypoint -> !open.containsKey(waypoint) || open.get(waypoint).doubtful);
    return settled;
  }

  private List<Round> roundsOnLineOf(Waypoint waypoint) {
    if (!(waypoint instanceof Waypoint.FunctionReturn)) {
      return List.of();
    }
    Location at = waypoint.location();
    return byLine.getOrDefault(Location.of(at.file(), at.line()), List.of());
  }

  private Construct.Call takeTurn(Round round, Waypoint waypoint, List<Round> begun) {
    int turn = round.turns.getOrDefault(waypoint.thread(), 0);
    Construct.Call call = round.calls.get(turn);
    boolean inTurn =
        open.containsKey(waypoint) || waypoint.location().equals(Locations.anchorOf(call));
    if (!inTurn || waypoint.action() != Action.FOLLOW) {
      round.doubtful = true;
    }
    round.turns.put(waypoint.thread(), (turn + 1) % round.calls.size());
    if (turn == 0) {
      begun.add(round);
    } else if (turn == round.calls.size() - 1) {
      begun.remove(round);
    }
    return call;
  }

  @SuppressWarnings("ReferenceEquality")
  private Optional<Round> roundOf(List<Construct.Call> calls) {
    if (calls != latest) {
      latest = calls;
      latestRound = rounds.computeIfAbsent(calls, this::newRound);
    }
    return latestRound;
  }

  private Optional<Round> newRound(List<Construct.Call> calls) {
    if (!(index instanceof JavaTaskIndex java && java.facts().alwaysMadeTogether(calls))) {
      return Optional.empty();
    }
    Round round = new Round(calls);
    for (Construct.Call call : calls) {
      Round overlapping = byCall.put(Locations.anchorOf(call), round);
      if (overlapping != null) {
        overlapping.doubtful = true;
        round.doubtful = true;
      }
      List<Round> sharing =
          byLine.computeIfAbsent(
              Location.of(call.file().name(), call.anchor().line()), key -> new ArrayList<>());
      if (!sharing.contains(round)) {
        sharing.add(round);
      }
    }
    return Optional.of(round);
  }
}
