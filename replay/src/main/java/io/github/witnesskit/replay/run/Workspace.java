package io.github.witnesskit.replay.run;

import java.io.Closeable;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A temporary directory, and the one process that runs in it. Closing it leaves neither behind.
 *
 * <p>How a process ends says nothing about the program if the disk was full, or if Ctrl-C hit it.
 * Then {@link #await} throws, so that no verdict rests on it.
 */
public final class Workspace implements Closeable {
  /** These would bring the caller's agents and debuggers into a child JVM. */
  private static final List<String> JVM_VARIABLES =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

  /** Set for a thread that has made a workspace before the shutdown, and so is no hook. */
  private static final ThreadLocal<Boolean> RAN_BEFORE_SHUTDOWN = new ThreadLocal<>();

  /** The exit statuses of a process that SIGHUP, SIGINT or SIGTERM has ended. */
  private static final Set<Integer> STOPPED_FROM_OUTSIDE = Set.of(129, 130, 143);

  /** How long this JVM may take to notice such a signal, if it has got it too. */
  private static final long SIGNAL_MILLIS = 1000;

  private final TemporaryDirectory temporary = TemporaryDirectory.chosen();
  private final Path root;
  private final Thread onShutdown = new Thread(this::abandon, "witnesskit cleanup");
  private volatile @Nullable Process process;
  private final CountDownLatch abandoned = new CountDownLatch(1);

  /** Once the JVM shuts down, only a shutdown hook gets one: nothing waits for other threads. */
  public Workspace() throws IOException {
    // The hook comes first, and the lock keeps it waiting until the directory is there.
    synchronized (this) {
      try {
        Runtime.getRuntime().addShutdownHook(onShutdown);
        RAN_BEFORE_SHUTDOWN.set(true);
      } catch (IllegalStateException shuttingDown) {
        if (RAN_BEFORE_SHUTDOWN.get() != null) {
          throw shutdown();
        }
      }
      try {
        root = temporary.newFolder();
      } catch (IOException e) {
        removeHook();
        throw e;
      }
    }
  }

  /** The program's working directory, which is apart from replay's own files. */
  public Path home() {
    return root.resolve("home");
  }

  public Path resolve(String name) {
    return root.resolve(name);
  }

  /** Throws once the JVM's shutdown has removed this, as nobody would remove anything new. */
  private void requireNoShutdown() throws InterruptedIOException {
    if (abandoned.getCount() == 0) {
      throw shutdown();
    }
  }

  private static InterruptedIOException shutdown() {
    return new InterruptedIOException("replay was interrupted, as the JVM shuts down");
  }

  /** Writes a file, whose content is the parts in their order. */
  public synchronized Path write(String name, byte[]... parts) throws IOException {
    requireNoShutdown();
    Path file = root.resolve(name);
    createFolder(file.resolveSibling(""));
    try (OutputStream out = Files.newOutputStream(file)) {
      for (byte[] part : parts) {
        out.write(part);
      }
    } catch (IOException e) {
      throw temporary.unwritable(e);
    }
    return file;
  }

  private Path createFolder(Path folder) throws IOException {
    try {
      return Files.isDirectory(folder) ? folder : Files.createDirectories(folder);
    } catch (IOException e) {
      throw temporary.unwritable(e);
    }
  }

  /** Throws unless a program that is built here can be started. */
  public synchronized void requireExecution() throws IOException {
    Path sample = write("executable");
    if (!sample.toFile().setExecutable(true) || !Files.isExecutable(sample)) {
      throw temporary.allowsNoExecution();
    }
  }

  /** Throws if the disk is full, so that a process may have failed to write. */
  public synchronized void requireRoom() throws IOException {
    requireNoShutdown();
    File sample = root.resolve("room").toFile();
    try (OutputStream out = new FileOutputStream(sample)) {
      out.write(new byte[TemporaryDirectory.LEAST_ROOM]);
    } catch (IOException e) {
      // Any other failure is the program's doing, which may have removed its directory.
      if (temporary.lackedRoom(e)) {
        throw temporary.full();
      }
    } finally {
      sample.delete();
    }
  }

  /** Throws if a tool says that the disk was full. It may have removed what filled it since. */
  public void requireRoom(String messages) throws IOException {
    if (TemporaryDirectory.tellsOfNoRoom(messages)) {
      throw temporary.full();
    }
  }

  /** Starts a process in the {@link #home}, where its temporary files go too. */
  public synchronized Process start(List<String> command, Redirect output) throws IOException {
    requireNoShutdown();
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(createFolder(home()).toFile())
            .redirectErrorStream(true)
            .redirectOutput(output);
    JVM_VARIABLES.forEach(builder.environment()::remove);
    builder.environment().put("TMPDIR", home().toString());

    try {
      Process started = startWithoutContextLoader(builder);
      process = started;
      return started;
    } catch (IOException e) {
      // Ctrl-C also hits the JDK's helper that starts processes.
      requireNoShutdownSoon();
      requireRoom();
      throw e;
    }
  }

  /**
   * The JDK waits for a process in a thread that it keeps for a minute. In Java 17 that inherits
   * the caller's context class loader, and would keep it alive.
   */
  private static Process startWithoutContextLoader(ProcessBuilder builder) throws IOException {
    Thread caller = Thread.currentThread();
    ClassLoader loader = caller.getContextClassLoader();
    caller.setContextClassLoader(null);
    try {
      return builder.start();
    } finally {
      caller.setContextClassLoader(loader);
    }
  }

  /** The exit status; empty if the process had to be killed at the limit. */
  public OptionalInt await(Process started, Duration limit) throws IOException {
    boolean ended;
    try {
      ended = started.waitFor(TimeUnit.MILLISECONDS.convert(limit), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      throw interrupt();
    } finally {
      kill();
    }

    // Ctrl-C goes to the process and to this JVM at once, and the process may be quicker to end.
    if (ended && STOPPED_FROM_OUTSIDE.contains(started.exitValue())) {
      requireNoShutdownSoon();
    }
    requireRoom();
    return ended ? OptionalInt.of(started.exitValue()) : OptionalInt.empty();
  }

  private void requireNoShutdownSoon() throws InterruptedIOException {
    try {
      if (abandoned.await(SIGNAL_MILLIS, TimeUnit.MILLISECONDS)) {
        throw shutdown();
      }
    } catch (InterruptedException e) {
      throw interrupt();
    }
  }

  /** Keeps the interrupt for the caller. */
  private static InterruptedIOException interrupt() {
    Thread.currentThread().interrupt();
    return new InterruptedIOException("replay was interrupted");
  }

  @Override
  public void close() {
    remove();
    removeHook();
  }

  private void removeHook() {
    try {
      Runtime.getRuntime().removeShutdownHook(onShutdown);
    } catch (IllegalStateException shuttingDown) {
      // The hook finds nothing left to do.
    }
  }

  private void abandon() {
    abandoned.countDown();
    remove();
  }

  private synchronized void remove() {
    kill();
    delete(root.toFile());
  }

  /** Ends the process, and all that it has started. */
  public synchronized void kill() {
    Process started = process;
    if (started == null) {
      return;
    }
    process = null;
    List<ProcessHandle> descendants =
        started.isAlive() ? started.descendants().toList() : List.of();
    started.destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
    if (started.isAlive()) {
      started.onExit().join();
    }
    killOrphans();
  }

  /** Nothing but its working directory links an orphan to the program. Only Linux shows that. */
  private void killOrphans() {
    for (String id : Objects.requireNonNullElse(new File("/proc").list(), new String[0])) {
      try {
        if (Character.isDigit(id.charAt(0))
            && Files.readSymbolicLink(Path.of("/proc", id, "cwd")).startsWith(root)) {
          ProcessHandle.of(Long.parseLong(id)).ifPresent(ProcessHandle::destroyForcibly);
        }
      } catch (IOException goneOrNotOurs) {
        // Either way there is nothing to kill.
      }
    }
  }

  /** Follows no link, and goes on past what it cannot delete. */
  private static void delete(File file) {
    if (Files.isDirectory(file.toPath(), LinkOption.NOFOLLOW_LINKS)) {
      // The program may have taken away its own rights.
      file.setReadable(true);
      file.setWritable(true);
      file.setExecutable(true);
      for (File child : Objects.requireNonNullElse(file.listFiles(), new File[0])) {
        delete(child);
      }
    }
    file.delete();
  }
}
