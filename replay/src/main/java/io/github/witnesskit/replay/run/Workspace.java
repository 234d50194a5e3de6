package io.github.witnesskit.replay.run;

import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A temporary directory, and the one process that runs in it. Closing it leaves neither behind. */
public final class Workspace implements Closeable {
  /** These would bring the caller's agents and debuggers into a child JVM. */
  private static final List<String> JVM_VARIABLES =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

  /** Set for a thread that has made a workspace before the shutdown, and so is no hook. */
  private static final ThreadLocal<Boolean> RAN_BEFORE_SHUTDOWN = new ThreadLocal<>();

  private final Path root;
  private final Thread onShutdown = new Thread(this::abandon, "witnesskit cleanup");
  private volatile @Nullable Process process;
  private volatile boolean abandoned;

  /** Once the JVM shuts down, only a shutdown hook gets one: nothing waits for other threads. */
  public Workspace() throws IOException {
    // The hook comes first, and the lock keeps it waiting until the directory is there.
    synchronized (this) {
      try {
        Runtime.getRuntime().addShutdownHook(onShutdown);
        RAN_BEFORE_SHUTDOWN.set(true);
      } catch (IllegalStateException shuttingDown) {
        abandoned = RAN_BEFORE_SHUTDOWN.get() != null;
        requireNoShutdown();
      }
      try {
        root = Files.createTempDirectory("witnesskit").toRealPath();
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
    if (abandoned) {
      throw new InterruptedIOException("replay was interrupted, as the JVM shuts down");
    }
  }

  public synchronized Path write(String name, byte[] content) throws IOException {
    requireNoShutdown();
    Path file = root.resolve(name);
    if (!Files.isDirectory(file.resolveSibling(""))) {
      Files.createDirectories(file.resolveSibling(""));
    }
    return Files.write(file, content);
  }

  public synchronized Process start(List<String> command, Redirect output) throws IOException {
    requireNoShutdown();
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(Files.createDirectories(home()).toFile())
            .redirectErrorStream(true)
            .redirectOutput(output);
    JVM_VARIABLES.forEach(builder.environment()::remove);
    Process started = builder.start();
    process = started;
    return started;
  }

  /** The exit status; empty if the process had to be killed at the limit. */
  public OptionalInt await(Process started, Duration limit) throws InterruptedIOException {
    try {
      boolean ended = started.waitFor(TimeUnit.MILLISECONDS.convert(limit), TimeUnit.MILLISECONDS);
      if (process == null) {
        throw new InterruptedIOException("replay was interrupted, as the JVM shuts down");
      }
      return ended ? OptionalInt.of(started.exitValue()) : OptionalInt.empty();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("replay was interrupted");
    } finally {
      kill();
    }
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
    abandoned = true;
    remove();
  }

  private synchronized void remove() {
    kill();
    delete(root.toFile());
  }

  private synchronized void kill() {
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
