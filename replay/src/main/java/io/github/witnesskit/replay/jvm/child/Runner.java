package io.github.witnesskit.replay.jvm.child;

import io.github.witnesskit.replay.jvm.child.Wire.Cause;
import io.github.witnesskit.replay.jvm.child.Wire.LogEntry;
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
  private final List<Thread> ownThreads = threads();
  private final Properties properties = System.getProperties();
  private final Locale locale = Locale.getDefault();
  private final Journal journal;
  private final boolean isShared;
  private final ProgramImage image;
  private final ChildScript script;

  private Runner(Journal journal) throws IOException {
    this.journal = journal;
    isShared = in.readBoolean();
    image = new ProgramImage(in);
    script = new ChildScript(in);
  }

  /** The classes that the child needs, without those that are nested in them. */
  public static List<Class<?>> classes() {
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
   * @param args the log's path, and the process id of the parent
   */
  public static void main(String[] args) {
    Watchdog.watch(Long.parseLong(args[1]));
    try {
      // Meanwhile the parent compiles the program.
      for (Class<?> host : classes()) {
        for (Class<?> type : host.getNestMembers()) {
          Class.forName(type.getName());
        }
      }
      Runner runner = new Runner(new Journal(new FileOutputStream(args[0], true)));
      // The parent sleeps until the child prints something, and then reads the log.
      OutputStream bell = new FileOutputStream(FileDescriptor.out);
      while (runner.run()) {
        runner.journal.note(LogEntry.READY);
        bell.write(0);
      }
    } catch (IOException | InterruptedException | ClassNotFoundException parentIsGone) {
      // There is nobody to tell.
    } finally {
      Runtime.getRuntime().halt(Wire.BROKEN);
    }
  }

  /** Runs the program on the next tape. False if the JVM is not fit for another run. */
  private boolean run() throws IOException, InterruptedException {
    long millis = in.readLong();
    Session session = new Session(image, script, NondetValue.readTape(in), journal, isShared);
    reset();
    Hooks.serve(session);
    Launch launch = new Launch(session);
    Thread main = new Thread(group, launch, "main");
    main.setContextClassLoader(launch);

    journal.note(LogEntry.STARTED);
    long start = System.nanoTime();
    main.start();
    Thread next = main;
    while (next != null && !session.isOver()) {
      if ((System.nanoTime() - start) / 1_000_000 >= millis) {
        session.end(Cause.TIMED_OUT, 0, Wire.ANY, "");
        return false;
      }
      next.join(Math.min(SLICE_MILLIS, millis));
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
