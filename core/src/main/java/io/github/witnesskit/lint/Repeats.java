package io.github.witnesskit.lint;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.resolve.ResultTypes;
import io.github.witnesskit.source.Construct;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Remembers which waypoints lint has seen, as a million of them come from a few places in a loop.
 * One that says the same at the same place has the same findings. That is of use only where a
 * finding has its place in the program: in a file, each waypoint has a line of its own.
 */
final class Repeats {
  /** The waypoints of one kind at one location. */
  private static final class Seen {
    private final Waypoint first;

    /** The ways and expressions that the later ones have had. */
    private final Set<String> texts = new HashSet<>();

    /** The calls that a value can come from; null until a second value needs them. */
    private @Nullable List<? extends Construct> calls;

    Seen(Waypoint first) {
      this.first = first;
    }
  }

  private final @Nullable Resolver resolver;
  private final Map<Class<?>, Map<Location, Seen>> byKind = new HashMap<>();

  Repeats(@Nullable Resolver resolver) {
    this.resolver = resolver;
  }

  /** Whether lint can find nothing new in a waypoint. If it can, the caller must check it. */
  boolean isRepeat(Waypoint waypoint) {
    Location at = waypoint.location();
    if (at.isWholeLine() || waypoint.action() == Action.AVOID) {
      return false; // Their findings depend on more than is remembered here.
    }
    Map<Location, Seen> ofKind =
        byKind.computeIfAbsent(waypoint.getClass(), kind -> new HashMap<>());
    Seen seen = ofKind.get(at);
    if (seen == null) {
      ofKind.put(at, new Seen(waypoint));
      return false;
    }
    Optional<String> function = seen.first.location().context().function();
    return function.equals(at.context().function()) && saysNothingNew(waypoint, seen);
  }

  private boolean saysNothingNew(Waypoint waypoint, Seen seen) {
    if (waypoint instanceof Waypoint.Branching branching) {
      return !seen.texts.add(branching.branch());
    }
    if (waypoint instanceof Waypoint.FunctionReturn result) {
      if (result.constraint() instanceof Constraint.Result value) {
        return fitsItsCall(value, seen);
      }
      return isKnownExpression(result.constraint(), seen);
    }
    if (waypoint instanceof Waypoint.Assumption assumption) {
      return comparesLike(assumption, (Waypoint.Assumption) seen.first)
          || isKnownExpression(assumption.constraint(), seen);
    }
    return true;
  }

  private static boolean isKnownExpression(Constraint constraint, Seen seen) {
    return constraint instanceof Constraint.Expression expression
        && !seen.texts.add(expression.source());
  }

  /** {@code x == 1} and {@code x == 2} are right or wrong together. */
  private static boolean comparesLike(Waypoint.Assumption next, Waypoint.Assumption first) {
    if (next.constraint() instanceof Constraint.Variable one
        && first.constraint() instanceof Constraint.Variable other) {
      boolean sameType = one.value().type() == other.value().type();
      return sameType && one.name().equals(other.name()) && next.after() == first.after();
    }
    return false;
  }

  /** The one rule that depends on the value itself: 300 is no result of a call for a char. */
  private boolean fitsItsCall(Constraint.Result value, Seen seen) {
    if (resolver == null) {
      return true;
    }
    if (seen.calls == null) {
      try {
        seen.calls = WaypointRules.candidates(seen.first, resolver);
      } catch (InputException unparsed) {
        seen.calls = List.of();
      }
    }
    return !new ResultTypes(resolver).exclude(value, seen.calls);
  }
}
