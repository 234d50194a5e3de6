package io.github.witnesskit.lint;

import static io.github.witnesskit.text.Printable.excerpt;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.format.FieldPlaces;
import io.github.witnesskit.format.FieldPlaces.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Predicate;

/**
 * The rules for the order of waypoints, which hold in every format and need no source. Lint reports
 * them, and each format refuses to write a witness that breaks one.
 */
public final class WellFormed {
  private final Witness witness;
  private final IntFunction<FieldPlaces> places;
  private final Consumer<Diagnostic> findings;

  /**
   * The rules for one witness.
   *
   * @param places where the waypoint of an index stands
   */
  WellFormed(Witness witness, IntFunction<FieldPlaces> places, Consumer<Diagnostic> findings) {
    this.witness = witness;
    this.places = places;
    this.findings = findings;
  }

  /**
   * Refuses waypoints that lint calls an error in every format, such as one behind the target or
   * one in a thread that nothing starts.
   *
   * @throws IllegalArgumentException for the first such fault
   */
  public static void require(Witness witness) {
    Diagnostic fault = firstError(witness).orElse(null);
    if (fault != null) {
      throw new IllegalArgumentException("at " + fault.place() + ", " + fault.message());
    }
  }

  /** Without the program, any call that is entered may start a thread. */
  private static Optional<Diagnostic> firstError(Witness witness) {
    List<Diagnostic> errors = new ArrayList<>();
    WellFormed rules =
        new WellFormed(
            witness,
            index -> FieldPlaces.at(witness.waypoints().get(index).location().place()),
            finding -> {
              if (errors.isEmpty() && finding.severity() == Severity.ERROR) {
                errors.add(finding);
              }
            });
    rules.checkSegments();
    if (witness.hasThreads()) {
      rules.checkThreads(enter -> true, enter -> true);
    }
    return errors.stream().findFirst();
  }

  /** Nothing follows a target or a cycle, and each branching names a way that a branch can go. */
  void checkSegments() {
    boolean afterTarget = false;
    boolean inCycle = false;
    for (int i = 0; i < witness.waypoints().size(); i++) {
      Waypoint waypoint = witness.waypoints().get(i);
      if (waypoint instanceof Waypoint.Target) {
        afterTarget = true;
      } else if (afterTarget) {
        error(
            Code.TARGET_NOT_LAST,
            places.apply(i).start(),
            "this waypoint follows the target; move the target to the last segment");
      }
      if (waypoint.action() == Action.CYCLE) {
        inCycle = true;
      } else if (inCycle && isFollowedAtAPlace(waypoint)) {
        error(
            Code.FOLLOW_AFTER_CYCLE,
            places.apply(i).of(Field.ACTION),
            "a cycle never ends, so nothing can follow it; move this waypoint before it");
      }
      if (waypoint instanceof Waypoint.Branching way && !Waypoint.Branching.isWay(way.branch())) {
        error(
            Code.BAD_CONSTRAINT,
            places.apply(i).of(Field.VALUE),
            "no branch is "
                + excerpt(way.branch())
                + "; write true or false, or for a switch an integer or default");
      }
    }
  }

  /**
   * Thread k exists once k waypoints have entered a call that creates a thread. A graph's edge says
   * itself whether it does; of other waypoints, only the program can tell.
   *
   * @param mayStart whether a waypoint's call may create a thread
   * @param surelyStarts whether it is known to
   */
  void checkThreads(
      Predicate<Waypoint.FunctionEnter> mayStart, Predicate<Waypoint.FunctionEnter> surelyStarts) {
    int possible = 0;
    int certain = 0;
    for (int i = 0; i < witness.waypoints().size(); i++) {
      Waypoint waypoint = witness.waypoints().get(i);
      if (waypoint.thread() > certain) {
        reportThread(waypoint, possible, places.apply(i).of(Field.THREAD));
      }
      if (!(waypoint instanceof Waypoint.FunctionEnter enter) || enter.action() == Action.AVOID) {
        continue;
      }
      if (enter.location().isWholeLine()) {
        if (enter.fork().isPresent()) {
          possible++;
          certain++;
        }
      } else if (mayStart.test(enter)) {
        possible++;
        if (surelyStarts.test(enter)) {
          certain++;
        }
      }
    }
  }

  private void reportThread(Waypoint waypoint, int possibleThreads, Place place) {
    int thread = waypoint.thread();
    String unstarted =
        "no earlier waypoint starts thread " + thread + "; add one at the call that creates it";
    if (waypoint.location().isWholeLine()) {
      // A graph may name a thread without its start.
      warning(Code.UNKNOWN_THREAD, place, unstarted);
    } else if (thread > possibleThreads) {
      error(Code.UNKNOWN_THREAD, place, unstarted);
    } else {
      warning(
          Code.UNKNOWN_THREAD,
          place,
          "no earlier waypoint is at a call that is known to start thread "
              + thread
              + "; point at the call that creates it");
    }
  }

  private static boolean isFollowedAtAPlace(Waypoint waypoint) {
    return waypoint.action() == Action.FOLLOW && !waypoint.location().isAnywhere();
  }

  private void error(Code code, Place place, String message) {
    findings.accept(new Diagnostic(Severity.ERROR, code, place, message));
  }

  private void warning(Code code, Place place, String message) {
    findings.accept(new Diagnostic(Severity.WARNING, code, place, message));
  }
}
