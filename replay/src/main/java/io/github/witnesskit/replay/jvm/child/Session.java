package io.github.witnesskit.replay.jvm.child;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.replay.jvm.child.Follower.Ruling;
import io.github.witnesskit.replay.jvm.child.Wire.Cause;
import io.github.witnesskit.replay.jvm.child.Wire.LogEntry;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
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
  final CallerFinder callers;
  private final ChildScript script;
  private final NondetValue[] tape;
  private final Journal journal;
  private final boolean isShared;
  private final BitSet loaded;
  private final @Nullable Readings readings;
  private int inputs;

  /** The threads that waypoints have started. A thread's own hashCode is the program's code. */
  private final IdentityHashMap<Thread, Integer> threadNumbers = new IdentityHashMap<>();

  /** The conditions that have thrown, by their probe. */
  private final Map<Integer, BitSet> threw = new HashMap<>();

  /** How many of the inputs came from the tape. */
  private int open;

  /** While a thread evaluates conditions, no other gets past a hook. */
  private @Nullable ProbeVisit visit;

  /** Whether the final violation has happened, and only its message is missing. */
  private boolean isDoomed;

  private volatile boolean isOver;

  /**
   * Begins a run.
   *
   * @param loaded the numbers of the classes that earlier runs have loaded for it; it adds its own
   * @param readings present in a search
   */
  Session(
      ProgramImage image,
      ChildScript script,
      NondetValue[] tape,
      Journal journal,
      boolean isShared,
      BitSet loaded,
      @Nullable Readings readings) {
    this.loaded = loaded;
    this.readings = readings;
    this.image = image;
    this.script = script;
    this.tape = tape;
    this.journal = journal;
    this.isShared = isShared;
    follower = new Follower(script);
    callers = new CallerFinder(image);
    throwables = new Throws(this, image, journal);
  }

  /** The value of a nondet call, whose type has this first letter in a descriptor. */
  synchronized NondetValue input(char type) {
    admit();
    long site = callers.site();
    ChildScript.InputProbes probes = script.inputProbes.get(site);
    if (probes != null) {
      pass(probes.before());
    }
    NondetValue given = follower.given(site, threadNumber());
    NondetValue value = given != null ? given : nextOfTape();
    journal.input(site, type, given != null, value);
    inputs++;
    if (readings != null) {
      readings.inputs = inputs;
    }
    if (probes != null) {
      pass(probes.after());
    }
    return value;
  }

  /** The last value of a tape serves all calls past its end. */
  private NondetValue nextOfTape() {
    int last = tape.length - 1;
    if (open - last >= script.openInputs) {
      throw cut("the program read more than " + script.openInputs + " open inputs");
    }
    return tape[Math.min(open++, last)];
  }

  synchronized Over assumeFailed() {
    admit();
    return stop(Cause.ASSUME_FAILED, callers.site(), Wire.ANY);
  }

  /** Begins a visit. Until it is closed, only conditions are evaluated. */
  synchronized void open(ProbeVisit begun) {
    admit();
    begun.threadNumber = threadNumber();
    follower.prepare(begun);
    visit = begun;
  }

  /** Whether the rules need a condition that they do not know yet. */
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

  /** Notes that the claim which is being evaluated has thrown. */
  synchronized void claimThrew(Throwable thrown) {
    ProbeVisit current = requireNonNull(visit);
    BitSet conditions = threw.get(current.probe);
    if (conditions == null) {
      conditions = new BitSet();
      threw.put(current.probe, conditions);
    }
    if (!conditions.get(current.evaluating)) {
      conditions.set(current.evaluating);
      journal.claimThrew(current.probe, current.evaluating, thrown);
    }
  }

  /** Whether the visit, whose conditions are known, ends the run at this one. */
  synchronized boolean endsAt(int condition) {
    ProbeVisit current = requireNonNull(visit);
    if (!current.wanted.get(condition)) {
      return false;
    }
    Ruling ruling = follower.rule(current);
    boolean ends = ruling.ending() != null && ruling.condition() == condition;
    current.isEnding |= ends;
    return ends;
  }

  void show(String name, @Nullable Object value) {
    journal.variable(name, value);
  }

  /** Ends the visit, and does what the rules say. */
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
    for (int left = ruling.passes(); left > 0; left--) {
      journal.passed(done.probe);
      numberThread(done.started, follower.pass().starts);
    }
    if (readings != null) {
      readings.segments = follower.passed();
    }
    if (ruling.ending() != null) {
      journal.left(done, ruling.avoided());
      throw stop(ruling.ending(), done.probe, ruling.condition());
    }
  }

  private void numberThread(@Nullable Thread started, int number) {
    if (number == 0) {
      return;
    }
    if (started == null || threadNumbers.containsKey(started)) {
      throw cut("replay cannot tell which thread is thread ".concat(Integer.toString(number)));
    }
    threadNumbers.put(started, number);
  }

  private int threadNumber() {
    return threadNumbers.isEmpty() ? 0 : threadNumbers.getOrDefault(Thread.currentThread(), 0);
  }

  synchronized void usesLibrary(String className) {
    if (!isOver) {
      journal.note(LogEntry.DOUBT, className.concat(" comes from the class path"));
    }
  }

  synchronized void loading(ProgramImage.Member member) {
    loaded.set(member.number);
    if (!member.hasInitialiser || !isVisiting()) {
      return;
    }
    ProbeVisit current = requireNonNull(visit);
    if (current.isEnding) {
      // The condition itself did not get to this variable, as in false && Other.x > 0.
      close();
    }
    String reason = "a condition would initialise a class before the program does";
    end(Cause.CUT, current.probe, current.evaluating, reason);
    throw new Over();
  }

  /** Lets a thread into a hook, or unwinds it. */
  synchronized void admit() {
    while (!isOver && isOtherVisiting()) {
      pause();
    }
    // A hook within a visit means that a condition has thrown, or runs code of the program.
    boolean isWithinVisit = visit != null;
    if (isOver || isDoomed || isWithinVisit) {
      throw cut("");
    }
  }

  synchronized Throw now(int place, Throwable stack) {
    return new Throw(place, stack, inputs, follower.passed(), threadNumber());
  }

  synchronized boolean isTarget(int assertion) {
    return follower.isInLastSegment() && script.targets.get(assertion);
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

  Over outOfSteps(long limit) {
    end(Cause.TIMED_OUT, 0, Wire.ANY, "the limit of " + limit + " steps was reached");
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
    if (cause == Cause.LEFT && throwables.mayHaveViolated) {
      journal.note(LogEntry.DOUBT, "a throwable may have been in flight by then");
    }
    if (readings != null) {
      journal.readings(readings);
      readings.stop();
    }
    int survived = follower.survived();
    boolean hasOwnReason = !text.isEmpty() || cause == Cause.TIMED_OUT;
    if (isDoomed) {
      journal.end(Cause.VIOLATED, 0, Wire.ANY, "", survived, loaded);
    } else if (visit != null && !hasOwnReason) {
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

  private boolean isVisiting() {
    return visit != null && visit.thread == Thread.currentThread();
  }

  private boolean isOtherVisiting() {
    return visit != null && visit.thread != Thread.currentThread();
  }

  /** Visits a probe that has no conditions. */
  private void pass(int probe) {
    if (probe != Wire.NONE) {
      open(new ProbeVisit(probe));
      close();
    }
  }

  /**
   * Waits for a visit to end. If the program interrupts the thread, it finds its flag set later.
   */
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
