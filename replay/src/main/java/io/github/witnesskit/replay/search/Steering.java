package io.github.witnesskit.replay.search;

import io.github.witnesskit.Value;
import io.github.witnesskit.replay.run.Feedback;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns a run's {@link Knob}s until the operands of one of its comparisons are equal, and then one
 * step to each side. So the comparison has gone both ways, whatever its operator is.
 *
 * <ol>
 *   <li>{@code x == 31337}: a knob that equals one operand gets the other.
 *   <li>Each knob is nudged, to see whether the operands depend on it.
 *   <li>{@code 3 * x + 7 == K}: the nudge gives the slope, also where the product overflows.
 *   <li>{@code (x ^ M) == K}: the bits in which the operands differ are flipped.
 *   <li>{@code x * x == K}: secant steps, and bisection once a value on each side is known.
 *   <li>{@code (x >> 8 & 255) == K}: each bit is flipped, and stays so if fewer bits then differ.
 * </ol>
 *
 * <p>In {@code x - y == 4111 && y / 2 == K}, each turn of y breaks the first comparison. Then
 * another knob, here x, is turned to mend that.
 */
final class Steering {
  private static final int MOST_SUBSTITUTED = 3;
  private static final int LATEST_CALLS = 10;
  private static final int EARLIER_CALLS = 26;
  private static final int MOST_FOLLOWED = 3;
  private static final int MOST_MENDERS = 4;
  private static final int MOST_SETBACKS = 5;
  private static final int MOST_STEPS = 70;

  /** Nudges that get past a division, and past a shift or mask. */
  private static final long WIDER_NUDGE = 67;

  private static final long WIDEST_NUDGE = 0x1111_1111_1111_1111L;

  /** A knob's number, and the comparison as it was with that. */
  private record Point(Value number, Comparison seen) {
    double gap() {
      return seen.gap();
    }

    boolean isNearerThan(Point other) {
      return Math.abs(gap()) < Math.abs(other.gap());
    }
  }

  private final Trials trials;
  private final Random random;
  private final Comparison aim;
  private final Attempt start;
  private final List<Knob> knobs;

  /** Whether turns mend comparisons such as {@code x < y} too. That costs many runs. */
  private final boolean mendsOrder;

  /** How often mending may still fail. */
  private int patience = 6;

  Steering(Trials trials, Random random, Comparison aim) {
    this.trials = trials;
    this.random = random;
    this.aim = aim;
    start = aim.run();
    knobs = likelyKnobs();
    mendsOrder = random.nextInt(3) == 0;
  }

  /** Those of the latest calls before the comparison, and of a row of earlier ones. */
  private List<Knob> likelyKnobs() {
    int calls = start.callsBefore(aim.index());
    int earlier = Math.max(calls - LATEST_CALLS, 0);
    Set<Knob> likely = new LinkedHashSet<>();
    for (int call = calls - 1; call >= earlier; call--) {
      likely.addAll(Knob.of(start, call));
    }
    int first = random.nextInt(Math.max(earlier - EARLIER_CALLS, 0) + 1);
    for (int call = first; call < Math.min(first + EARLIER_CALLS, earlier); call++) {
      likely.addAll(Knob.of(start, call));
    }
    return List.copyOf(likely);
  }

  void steer() throws IOException {
    if (!aim.isEqual() && substitutes()) {
      return;
    }
    int followed = 0;
    for (Knob knob : knobs) {
      Point origin = new Point(knob.read(start), aim);
      Point nudged = nudge(knob, origin);
      if (nudged == null) {
        continue;
      }
      Point equal = aim.isEqual() ? origin : follow(knob, origin, nudged);
      if (equal != null) {
        tryBothSides(knob, equal.number);
        return;
      }
      if (++followed == MOST_FOLLOWED) {
        return;
      }
    }
  }

  private boolean substitutes() throws IOException {
    int tried = 0;
    for (int call = start.callsBefore(aim.index()) - 1; call >= 0; call--) {
      for (Knob knob : candidatesForOperand(call)) {
        Value wanted = otherOperand(knob.read(start));
        if (wanted == null) {
          continue;
        }
        Point point = turn(knob, wanted);
        if (point != null && point.seen.isEqual()) {
          tryBothSides(knob, wanted);
          return true;
        }
        // A test of texts reports only the first characters that differ, so these are gone.
        boolean hasMovedOn = point == null && aim.kind() == Feedback.Kind.CHARACTER;
        if (hasMovedOn && knob.part() == Knob.Part.CHARACTER) {
          return true;
        }
        if (++tried == MOST_SUBSTITUTED) {
          return false;
        }
      }
    }
    return false;
  }

  private List<Knob> candidatesForOperand(int call) {
    List<Knob> candidates = new ArrayList<>(Knob.of(start, call));
    if (aim.kind() == Feedback.Kind.CHARACTER && start.type(call) == Value.Type.STRING) {
      Knob named = new Knob(call, Knob.Part.CHARACTER, start.feedback.part(aim.index()));
      candidates.remove(named);
      candidates.add(0, named);
    }
    return candidates;
  }

  /** If a number is one operand, the other one in that number's type. */
  private @Nullable Value otherOperand(Value number) {
    if (number.type() == Value.Type.BOOLEAN) {
      return null;
    }
    if (isOperand(number, aim.leftValue())) {
      return Numbers.cast(number.type(), aim.rightValue());
    }
    return isOperand(number, aim.rightValue())
        ? Numbers.cast(number.type(), aim.leftValue())
        : null;
  }

  private boolean isOperand(Value number, Value operand) {
    if (aim.isFloating() || number.type().isFloating()) {
      return number.doubleValue() == operand.doubleValue();
    }
    return (number.bits() - operand.bits()) << (Long.SIZE - aim.kind().width()) == 0;
  }

  private void tryBothSides(Knob knob, Value number) throws IOException {
    turn(knob, Numbers.next(number, 1));
    turn(knob, Numbers.next(number, -1));
  }

  /** A near point with another gap; null if the knob seems to have no effect. */
  private @Nullable Point nudge(Knob knob, Point origin) throws IOException {
    double unit = unitOf(origin.number);
    Point near = turn(knob, Numbers.plus(origin.number, unit));
    if (near == null) {
      unit = -unit;
      near = turn(knob, Numbers.plus(origin.number, unit));
    }
    if (near == null || !near.seen.hasGapOf(aim)) {
      return near;
    }
    boolean isWide = knob.part() == Knob.Part.NUMBER && origin.number.type() != Value.Type.BOOLEAN;
    if (!isWide || knobs.indexOf(knob) >= LATEST_CALLS) {
      return null;
    }
    Point wider = turn(knob, Numbers.plus(origin.number, unit * WIDER_NUDGE));
    boolean isAmongLatest = knobs.indexOf(knob) < MOST_FOLLOWED;
    if (wider != null && wider.seen.hasGapOf(aim) && isAmongLatest) {
      wider = turn(knob, Numbers.whole(origin.number.type(), origin.number.bits() + WIDEST_NUDGE));
    }
    return wider != null && !wider.seen.hasGapOf(aim) ? wider : null;
  }

  private static double unitOf(Value number) {
    return number.type().isFloating() ? Math.max(Math.abs(number.doubleValue()), 1) / 1024 : 1;
  }

  /** The point with equal operands, if this knob has one that can be found. */
  private @Nullable Point follow(Knob knob, Point origin, Point nudged) throws IOException {
    if (nudged.seen.isEqual()) {
      return nudged;
    }
    Value.Type type = origin.number.type();
    if (type == Value.Type.BOOLEAN) {
      return null;
    }
    if (type.isFloating() || aim.isFloating()) {
      return approach(knob, origin, nudged);
    }
    for (long number : exactCandidates(origin, nudged)) {
      Point point = turn(knob, Numbers.whole(type, number));
      if (point != null && point.seen.isEqual()) {
        return point;
      }
    }
    Point equal = approach(knob, origin, nudged);
    return equal == null && knob.part() == Knob.Part.NUMBER ? flipBits(knob, origin) : equal;
  }

  /** The numbers that are right if the gap is linear in the knob, or an xor with it. */
  private List<Long> exactCandidates(Point origin, Point nudged) {
    long number = origin.number.bits();
    long step = nudged.number.bits() - number;
    long gap = aim.left() - aim.right();
    long rise = nudged.seen.left() - nudged.seen.right() - gap;
    List<Long> candidates = new ArrayList<>();
    if (Math.abs(step) == 1) {
      Numbers.quotient(-gap, rise * step, aim.kind().width())
          .ifPresent(steps -> candidates.add(number + steps));
    }
    candidates.add(number ^ aim.left() ^ aim.right());
    return candidates;
  }

  /** Takes secant steps from the nearest point, until it has one on each side. */
  private @Nullable Point approach(Knob knob, Point first, Point second) throws IOException {
    Point nearest = second.isNearerThan(first) ? second : first;
    Point other = second.isNearerThan(first) ? first : second;
    double reach = 1;
    int setbacks = 0;
    for (int steps = 0; steps < MOST_STEPS && setbacks < MOST_SETBACKS; steps++) {
      if (nearest.seen.order() != other.seen.order()) {
        return bisect(knob, nearest, other);
      }
      Value number = Numbers.plus(nearest.number, reach * secantStep(nearest, other));
      if (number.equals(nearest.number)) {
        number = Numbers.next(number, secantStep(nearest, other) < 0 ? -1 : 1);
      }
      Point point = turn(knob, number);
      if (point == null) {
        // The step has left the range that earlier comparisons allow.
        reach /= 8;
        setbacks++;
      } else if (point.seen.isEqual()) {
        return point;
      } else if (point.isNearerThan(nearest)) {
        other = nearest;
        nearest = point;
        reach = 1;
      } else if (point.gap() == nearest.gap()) {
        reach *= 4;
        setbacks++;
      } else {
        other = point;
        setbacks++;
      }
    }
    return null;
  }

  /** How far from one point the line through both has no gap. */
  private static double secantStep(Point from, Point other) {
    return Numbers.difference(other.number, from.number)
        * (from.gap() / (from.gap() - other.gap()));
  }

  /** Narrows two points on different sides. Each other step is a secant's, which is often exact. */
  private @Nullable Point bisect(Knob knob, Point one, Point other) throws IOException {
    for (int steps = 0; steps < 2 * MOST_STEPS; steps++) {
      Value number = Numbers.plus(one.number, secantStep(one, other));
      if (steps % 2 == 1 || number.equals(one.number) || number.equals(other.number)) {
        number = Numbers.plus(one.number, Numbers.difference(other.number, one.number) / 2);
      }
      if (number.equals(one.number) || number.equals(other.number)) {
        return null;
      }
      Point point = turn(knob, number);
      if (point == null || point.seen.isEqual()) {
        return point;
      }
      if (point.seen.order() == one.seen.order()) {
        one = point;
      } else {
        other = point;
      }
    }
    return null;
  }

  private @Nullable Point flipBits(Knob knob, Point origin) throws IOException {
    Point best = origin;
    int lost = 0;
    for (int bit = 0; bit < Long.SIZE && lost < MOST_SETBACKS; bit++) {
      Value number = Numbers.whole(best.number.type(), best.number.bits() ^ (1L << bit));
      if (number.equals(best.number)) {
        return null;
      }
      Point point = turn(knob, number);
      if (point == null) {
        lost++;
      } else if (point.seen.isEqual()) {
        return point;
      } else if (point.seen.differingBits() < best.seen.differingBits()) {
        best = point;
      }
    }
    return null;
  }

  /** Runs with a knob at a number. Null if the run does not get to the comparison. */
  private @Nullable Point turn(Knob knob, Value number) throws IOException {
    Attempt run = trials.run(knob.turned(start, number), start);
    if (run == null) {
      return null;
    }
    Comparison seen = run.counterpartOf(aim);
    if (seen == null && patience > 0) {
      seen = mend(run, knob);
    }
    return seen == null || Double.isNaN(seen.gap()) ? null : new Point(number, seen);
  }

  /** Gives the comparison that a turn has broken its old gap, by another knob. */
  private @Nullable Comparison mend(Attempt run, Knob turned) throws IOException {
    Comparison old = brokenBy(run);
    Comparison broken = old == null ? null : run.counterpartOf(old);
    if (old == null || broken == null || !(old.isEqual() || mendsOrder)) {
      return null;
    }
    int tried = 0;
    for (Knob knob : knobs) {
      boolean canMend =
          !knob.equals(turned) && knob.isIn(run) && knob.call() < run.callsBefore(broken.index());
      if (!canMend) {
        continue;
      }
      Comparison seen = restore(broken, old.gap(), knob);
      if (seen != null) {
        return seen;
      }
      if (++tried == MOST_MENDERS) {
        break;
      }
    }
    patience--;
    return null;
  }

  /** One secant step towards a gap. Gives the aim as it then is, if the run gets there. */
  private @Nullable Comparison restore(Comparison broken, double gap, Knob knob)
      throws IOException {
    Attempt run = broken.run();
    Value number = knob.read(run);
    double unit = unitOf(number);
    Attempt nudged = trials.run(knob.turned(run, Numbers.plus(number, unit)), start);
    Comparison moved = nudged == null ? null : nudged.counterpartOf(broken);
    if (moved == null || moved.gap() == broken.gap()) {
      return null;
    }
    double step = unit * (gap - broken.gap()) / (moved.gap() - broken.gap());
    Attempt mended = trials.run(knob.turned(run, Numbers.plus(number, step)), start);
    return mended == null ? null : mended.counterpartOf(aim);
  }

  /** The last comparison of the start that went another way in a run, before their paths part. */
  private @Nullable Comparison brokenBy(Attempt run) {
    Comparison broken = null;
    int common = Math.min(aim.index(), run.feedback.comparisonCount());
    for (int i = 0; i < common && run.feedback.site(i) == start.feedback.site(i); i++) {
      if (run.comparison(i).order() != start.comparison(i).order()) {
        broken = start.comparison(i);
      }
    }
    return broken;
  }
}
