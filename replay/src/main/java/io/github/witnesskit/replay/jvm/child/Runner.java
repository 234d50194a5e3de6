package io.github.witnesskit.replay.jvm.child;

import io.github.witnesskit.replay.jvm.child.Wire.Cause;
import io.github.witnesskit.replay.jvm.child.Wire.LogEntry;
import io.github.witnesskit.replay.jvm.child.Wire.Use;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * The main class of the child JVM. It reads the program and the script from standard input, and
 * then a tape for each run. It halts after a run that leaves a thread behind.
 */
public final class Runner {

  /** How long a thread gets to unwind, and how often a run is checked for its end. */
  private static final long SLICE_MILLIS = 20;

  private final DataInputStream in = new DataInputStream(new BufferedInputStream(System.in));
  private final ThreadGroup root = Thread.currentThread().getThreadGroup().getParent();
  private final ThreadGroup group = new ThreadGroup(root, "main");
  private final List<Thread> ownThreads;
  private final Properties properties = System.getProperties();
  private final Locale locale = Locale.getDefault();
  private final Journal journal;
  private final boolean isShared;
  private final @Nullable ChildSites sites;
  private final ProgramImage image;
  private final ChildScript script;

  /** The parent sleeps until the child prints something, and then reads the log. */
  private final OutputStream bell = new FileOutputStream(FileDescriptor.out);

  /** The run that the shared thread is making. */
  private @Nullable Run running;

  /** A run that began at a time of {@link System#nanoTime}, and may take so long. */
  private record Run(Session session, long start, long millis) {
    /** Ends the run if its time is up. */
    boolean timesOut() {
      boolean isLate = (System.nanoTime() - start) / 1_000_000 >= millis;
      if (isLate) {
        session.end(Cause.TIMED_OUT, 0, Wire.ANY, "");
      }
      return isLate;
    }
  }

  private Runner(String log, Use use) throws IOException {
    boolean isSearch = use == Use.SEARCH;
    journal = new Journal(isSearch ? new MappedLog(log) : new FileOutputStream(log, true));
    isShared = use != Use.ONE_RUN;
    image = new ProgramImage(in);
    script = new ChildScript(in);
    sites = isSearch ? new ChildSites(in) : null;
    // Last, since opening the log starts the JDK's cleaner thread.
    ownThreads = threads();
  }

  /** The classes that the child needs, without those that are nested in them. */
  public static List<Class<?>> classes(Use use) {
    List<Class<?>> classes = new ArrayList<>(classesOfEachUse());
    if (use == Use.SEARCH) {
      Collections.addAll(classes, ChildSites.class, MappedLog.class, Meter.class, Readings.class);
    }
    return classes;
  }

  private static List<Class<?>> classesOfEachUse() {
    return List.of(
        NondetValue.class,
        CallerFinder.class,
        ChildScript.class,
        Follower.class,
        Hooks.class,
        ProgramImage.class,
        Journal.class,
        Launch.class,
        Runner.class,
        Session.class,
        Throw.class,
        Throws.class,
        ProbeVisit.class,
        Wire.class);
  }

  /**
   * Serves the parent.
   *
   * @param args the log's path, the process id of the parent, and a {@link Use}
   */
  public static void main(String[] args) {
    Watchdog.watch(Long.parseLong(args[1]));
    Use use = Use.valueOf(args[2]);
    try {
      // Meanwhile the parent compiles the program.
      for (Class<?> host : classes(use)) {
        for (Class<?> type : host.getNestMembers()) {
          Class.forName(type.getName());
        }
      }
      new Runner(args[0], use).serve();
    } catch (IOException | InterruptedException | ClassNotFoundException parentIsGone) {
      // There is nobody to tell.
    } finally {
      Runtime.getRuntime().halt(Wire.BROKEN);
    }
  }

  /** Returns when the JVM is not fit for another run. */
  private void serve() throws IOException, InterruptedException {
    if (image.canShareThread) {
      superviseSharedThread();
      return;
    }
    while (runInOwnThread()) {
      sayReady();
    }
  }

  /** Waits for the next tape, and begins its run. */
  private Run begin(Launch launch) throws IOException {
    long millis = in.readLong();
    long steps = in.readLong();
    NondetValue[] tape = NondetValue.readTape(in);
    Readings readings = null;
    if (sites != null) {
      readings = new Readings(sites, steps);
      Meter.serve(readings);
    }
    Session session = new Session(image, script, tape, journal, isShared, launch.loaded, readings);
    Hooks.serve(session);
    journal.note(LogEntry.STARTED);
    return new Run(session, System.nanoTime(), millis);
  }

  private void sayReady() throws IOException {
    journal.note(LogEntry.READY);
    bell.write(0);
  }

  /** Keeps the time limit for a {@link SharedThread}. */
  private void superviseSharedThread() throws InterruptedException {
    reset();
    Thread shared = new SharedThread();
    shared.start();
    while (shared.isAlive()) {
      shared.join(SLICE_MILLIS);
      synchronized (this) {
        if (running != null && running.timesOut()) {
          // With the lock held, the thread cannot say that it is ready.
          Runtime.getRuntime().halt(Wire.BROKEN);
        }
      }
    }
  }

  private synchronized void setRunning(@Nullable Run run) {
    running = run;
  }

  /** Runs the program on the next tape. False if the JVM is not fit for another run. */
  private boolean runInOwnThread() throws IOException, InterruptedException {
    reset();
    Launch launch = new Launch(image);
    Thread main = new Thread(group, launch, "main");
    main.setContextClassLoader(launch);

    Run run = begin(launch);
    Session session = run.session;
    main.start();
    Thread next = main;
    while (next != null && !session.isOver()) {
      if (run.timesOut()) {
        return false;
      }
      next.join(Math.min(SLICE_MILLIS, run.millis));
      next = awaitedThread();
    }
    session.end(Cause.RETURNED, 0, Wire.ANY, "");
    return allThreadsEnd();
  }

  /** Gives the threads that a run has left behind a moment to unwind. */
  private boolean allThreadsEnd() throws InterruptedException {
    for (List<Thread> all = programThreads(); !all.isEmpty(); all = programThreads()) {
      Thread left = all.get(0);
      left.join(SLICE_MILLIS);
      if (left.isAlive()) {
        return false;
      }
    }
    return true;
  }

  private void reset() {
    System.setIn(InputStream.nullInputStream());
    Thread.setDefaultUncaughtExceptionHandler(Hooks.handler(null));
    if (isShared) {
      PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream());
      System.setOut(nowhere);
      System.setErr(nowhere);
      System.setProperties((Properties) properties.clone());
      Locale.setDefault(locale);
    }
  }

  /** A thread that would keep a JVM alive. */
  private @Nullable Thread awaitedThread() {
    for (Thread thread : programThreads()) {
      if (!thread.isDaemon()) {
        return thread;
      }
    }
    return null;
  }

  private List<Thread> programThreads() {
    List<Thread> threads = threads();
    threads.removeAll(ownThreads);
    return threads;
  }

  private List<Thread> threads() {
    Thread[] all = new Thread[2 * root.activeCount()];
    return new ArrayList<>(Arrays.asList(all).subList(0, root.enumerate(all)));
  }

  /** Makes one run after another, with the same classes as long as they can be reset. */
  private final class SharedThread extends Thread {
    SharedThread() {
      super(group, "main");
    }

    @Override
    public void run() {
      Launch launch = new Launch(image);
      try {
        while (true) {
          Run run = begin(launch);
          setRunning(run);
          launch.run();
          run.session.end(Cause.RETURNED, 0, Wire.ANY, "");
          setRunning(null);
          sayReady();
          if (!launch.reset()) {
            launch = new Launch(image);
          }
        }
      } catch (IOException parentIsGone) {
        // The JVM ends with this thread.
      }
    }
  }

  /** Ends the child if its parent was killed, and so can no longer enforce the time limit. */
  private static final class Watchdog extends Thread {
    private static final long PAUSE_MILLIS = 500;

    private final long parent;

    private Watchdog(@Nullable ThreadGroup group, long parent) {
      super(group, "witnesskit watchdog");
      this.parent = parent;
    }

    /** Starts in the JVM's own thread group, where the program does not count it. */
    static void watch(long parent) {
      Thread watchdog = new Watchdog(Thread.currentThread().getThreadGroup().getParent(), parent);
      watchdog.setDaemon(true);
      watchdog.start();
    }

    @Override
    public void run() {
      while (true) {
        try {
          sleep(PAUSE_MILLIS);
        } catch (InterruptedException byTheProgram) {
          continue;
        }
        Optional<ProcessHandle> current = ProcessHandle.current().parent();
        if (current.isEmpty() || current.get().pid() != parent) {
          Runtime.getRuntime().halt(1);
        }
      }
    }
  }
}
