package io.github.witnesskit.replay.jvm.child;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.replay.jvm.child.Follower.Ruling;
import io.github.witnesskit.replay.jvm.child.Wire.Cause;
import io.github.witnesskit.replay.jvm.child.Wire.LogEntry;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** One run: it hands out values, applies the rules at each probe, and ends once. */
final class Session {
  /** Unwinds a thread of a run that is over. */
  static final class Over extends Error {
    private static final long serialVersionUID = 1;

    Over() {
      super(null, null, false, false);
    }
  }

  final ProgramImage image;
  final Follower follower;
  final Throws throwables;
  private final Route route;
  private final NondetValue[] tape;
  private final Journal journal;
  private final boolean isShared;
  private final CallerFinder callers;
  private final BitSet loaded = new BitSet();
  private int inputs;
  private int open;

  /** While a thread evaluates conditions, no other gets past a hook. */
  private @Nullable ProbeVisit visit;

  /** Whether the final violation has happened, and only its message is missing. */
  private boolean isDoomed;

  private volatile boolean isOver;

  Session(ProgramImage image, Route route, NondetValue[] tape, Journal journal, boolean isShared) {
    this.image = image;
    this.route = route;
    this.tape = tape;
    this.journal = journal;
    this.isShared = isShared;
    follower = new Follower(route);
    callers = new CallerFinder(image);
    throwables = new Throws(this, image, journal);
  }

  /** The value of a nondet call, whose type has this first letter in a descriptor. */
  synchronized NondetValue input(char type) {
    admit();
    long site = callers.site();
    int[] probes = route.inputProbes.get(site);
    if (probes != null) {
      pass(probes[0]);
    }
    NondetValue given = follower.given(site);
    if (given == null && open - (tape.length - 1) >= route.openInputs) {
      throw cut("the program read more than " + route.openInputs + " open inputs");
    }
    NondetValue value = given != null ? given : tape[Math.min(open++, tape.length - 1)];
    journal.input(site, type, given != null, value);
    inputs++;
    if (probes != null && probes[2] != 0) {
      pass(probes[1]);
    }
    return value;
  }

  synchronized Over assumeFailed() {
    admit();
    return stop(Cause.ASSUME_FAILED, callers.site(), Wire.ANY);
  }

  /** Begins a visit. Until it is closed, only conditions are evaluated. */
  synchronized void open(ProbeVisit begun) {
    admit();
    follower.prepare(begun);
    visit = begun;
  }

  synchronized boolean asks(int condition) {
    ProbeVisit current = requireNonNull(visit);
    if (!current.wanted.get(condition)) {
      return false;
    }
    follower.rule(current);
    current.evaluating = condition;
    return current.incomplete;
  }

  synchronized void evaluated(boolean value) {
    requireNonNull(visit).evaluated(value);
  }

  synchronized void close() {
    ProbeVisit done = requireNonNull(visit);
    visit = null;
    notifyAll();
    admit();
    Ruling ruling = follower.rule(done);
    if (done.unanswerable) {
      throw cut("the value of a switch is no integer");
    }
    if (ruling.survives()) {
      follower.survive();
    }
    if (ruling.ending() != null) {
      throw stop(ruling.ending(), done.probe, ruling.condition());
    }
    for (int left = ruling.passes(); left > 0; left--) {
      journal.passed(done.probe);
      follower.pass();
    }
  }

  synchronized void loading(ProgramImage.Member member) {
    loaded.set(member.number);
    if (member.hasInitialiser && visit != null && visit.thread == Thread.currentThread()) {
      throw cut("a condition would initialise a class before the program does");
    }
  }

  /** Lets a thread into a hook, or unwinds it. */
  synchronized void admit() {
    while (!isOver && visit != null && visit.thread != Thread.currentThread()) {
      pause();
    }
    if (isOver || isDoomed || visit != null) {
      throw cut("");
    }
  }

  synchronized Throw now(int place, Throwable stack) {
    return new Throw(place, stack, inputs, follower.passed());
  }

  synchronized boolean isTarget(int assertion) {
    return follower.isInLastSegment() && route.targets.get(assertion);
  }

  synchronized void doom() {
    isDoomed = true;
  }

  boolean isOver() {
    return isOver;
  }

  Over cut(String reason) {
    end(Cause.CUT, Wire.NONE, Wire.ANY, reason);
    return new Over();
  }

  Over stop(Cause cause, long number, int condition) {
    end(cause, number, condition, "");
    return new Over();
  }

  synchronized void end(Cause cause, long number, int condition, String text) {
    if (isOver) {
      return;
    }
    if (Hooks.overflowed) {
      journal.note(LogEntry.DOUBT, "the program handled a StackOverflowError");
    }
    if (cause == Cause.LEFT && throwables.mayHaveViolated) {
      journal.note(LogEntry.DOUBT, "a throwable may have been in flight by then");
    }
    int survived = follower.survived();
    if (isDoomed) {
      journal.end(Cause.VIOLATED, 0, Wire.ANY, "", survived, loaded);
    } else if (visit != null && text.isEmpty() && cause != Cause.TIMED_OUT) {
      String reason = "a condition threw an exception, or ran code of the program";
      journal.end(Cause.CUT, visit.probe, visit.evaluating, reason, survived, loaded);
    } else {
      journal.end(cause, number, condition, text, survived, loaded);
    }
    isOver = true;
    if (!isShared) {
      Runtime.getRuntime().halt(0);
    }
    notifyAll();
  }

  private void pass(int probe) {
    if (probe != Wire.NONE) {
      open(new ProbeVisit(probe, null, false));
      close();
    }
  }

  /** An interrupt is the program's, and is kept for it. */
  @SuppressWarnings("WaitNotInLoop")
  private void pause() {
    boolean interrupted = Thread.interrupted();
    try {
      wait();
    } catch (InterruptedException e) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
