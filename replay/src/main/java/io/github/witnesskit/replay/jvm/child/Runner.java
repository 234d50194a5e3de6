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
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * The main class of the child JVM. It reads the program and the script from standard input, and
 * then a tape for each run. It halts after a run that leaves a thread behind.
 */
public final class Runner {
  /** The exit status if replay's own machinery fails. Like that of a signal, it is above 127. */
  static final int BROKEN = 255;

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
  private final Route route;

  private Runner(Journal journal) throws IOException {
    this.journal = journal;
    isShared = in.readBoolean();
    image = new ProgramImage(in);
    route = new Route(in);
  }

  /** The classes that the child needs, without those that are nested in them. */
  public static List<Class<?>> classes() {
    return List.of(
        NondetValue.class,
        CallerFinder.class,
        Route.class,
        Follower.class,
        Hooks.class,
        ProgramImage.class,
        Journal.class,
        LastHandler.class,
        Launch.class,
        Runner.class,
        Session.class,
        Throw.class,
        Throws.class,
        ProbeVisit.class,
        Watchdog.class,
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
      OutputStream bell = new FileOutputStream(FileDescriptor.out);
      while (runner.run()) {
        runner.journal.note(LogEntry.READY);
        bell.write(0);
      }
    } catch (IOException | InterruptedException | ClassNotFoundException parentIsGone) {
      // There is nobody to tell.
    } finally {
      Runtime.getRuntime().halt(BROKEN);
    }
  }

  /** False if the JVM is not fit for another run. */
  private boolean run() throws IOException, InterruptedException {
    long millis = in.readLong();
    Session session = new Session(image, route, NondetValue.readTape(in), journal, isShared);
    reset();
    Hooks.serve(session);
    Launch launch = new Launch(session);
    Thread main = new Thread(group, launch, "main");
    main.setContextClassLoader(launch);

    journal.note(LogEntry.STARTED);
    long start = System.nanoTime();
    main.start();
    for (Thread next = main; next != null && !session.isOver(); next = leftOver(false)) {
      if ((System.nanoTime() - start) / 1_000_000 >= millis) {
        session.end(Cause.TIMED_OUT, 0, Wire.ANY, "");
        return false;
      }
      next.join(Math.min(SLICE_MILLIS, millis));
    }
    session.end(Cause.RETURNED, 0, Wire.ANY, "");
    Thread left = leftOver(true);
    for (; left != null; left = leftOver(true)) {
      left.join(SLICE_MILLIS);
      if (left.isAlive()) {
        return false;
      }
    }
    return true;
  }

  private void reset() {
    System.setIn(InputStream.nullInputStream());
    Thread.setDefaultUncaughtExceptionHandler(new LastHandler(null));
    if (isShared) {
      PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream());
      System.setOut(nowhere);
      System.setErr(nowhere);
      System.setProperties((Properties) properties.clone());
      Locale.setDefault(locale);
    }
  }

  private @Nullable Thread leftOver(boolean evenDaemon) {
    for (Thread thread : threads()) {
      if (!ownThreads.contains(thread) && (evenDaemon || !thread.isDaemon())) {
        return thread;
      }
    }
    return null;
  }

  private List<Thread> threads() {
    Thread[] all = new Thread[2 * root.activeCount()];
    return new ArrayList<>(Arrays.asList(all).subList(0, root.enumerate(all)));
  }
}
