package io.github.witnesskit.replay.run;

import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;

/** A program with its probes, compiled. It holds no file or process, and serves several threads. */
public interface Executable {
  /**
   * The checks that this build cannot make, each with the reason: the compiler refuses the
   * condition, or no probe fits there. {@link Script.Check#ALWAYS} stands for all of a probe. No
   * script names one of them.
   */
  Map<Script.Check, String> unobservable();

  /** One run in a clean process. Nothing of it is left when this returns. */
  Trace run(Script script, Tape tape, Budget budget) throws IOException;

  /** Starts a process for many quick runs of one script. */
  Runs start(Script script, Budget budget) throws IOException;

  /** Runs that share a process. Closing them leaves no process, thread or file behind. */
  interface Runs extends Closeable {
    /** One run from a fresh state of the program. It survives any that crashes or never ends. */
    Trace run(Tape tape, Duration limit) throws IOException;

    /**
     * One run of the search. In a build for {@link Instrumentation.Purpose#SEARCH} it ends as
     * {@link Trace.Ending#TIMED_OUT} once {@link Feedback#steps} reaches {@code steps}, whatever
     * the machine's load. So {@code while (1) {}} costs microseconds, and the process serves the
     * next run. The time is only for a run that takes no steps, as when it sleeps.
     */
    default Trace run(Tape tape, Duration limit, long steps) throws IOException {
      return run(tape, limit);
    }
  }
}
