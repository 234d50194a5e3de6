package io.github.witnesskit.replay.jvm;

import io.github.witnesskit.replay.jvm.child.Runner;
import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Tape;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.replay.run.Trace.Ending;
import io.github.witnesskit.replay.run.Workspace;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.RandomAccessFile;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The JVM that runs one script. If a run leaves it unfit, the next one gets another. */
final class ChildJvm implements Executable.Runs {
  /** How {@code -XX:+ExitOnOutOfMemoryError} ends a JVM. A program can choose that status too. */
  private static final int OUT_OF_MEMORY = 3;

  /** The child keeps the time limit itself. Past this, it is taken to hang. */
  private static final long GRACE_MILLIS = 10_000;

  private static final long POLL_MILLIS = 50;
  private static final long DRAIN_MILLIS = 1000;

  /** Gives the program, and may take long to. */
  interface Compiling {
    JavaExecutable compiled() throws IOException;
  }

  private record Child(Process process, DataOutputStream commands, OutputTail output) {}

  private final JavaExecutable executable;
  private final Script script;
  private final Budget budget;
  private final boolean isShared;
  private final Workspace workspace = new Workspace();
  private final RandomAccessFile log;
  private @Nullable Child child;
  private boolean isBriefed;

  /** Unless it is shared, it ends with its first run, and keeps the program's output. */
  ChildJvm(Compiling program, Script script, Budget budget, boolean isShared) throws IOException {
    this.script = script;
    this.budget = budget;
    this.isShared = isShared;
    try {
      installRunner();
      child = start();
      executable = program.compiled();
      log = new RandomAccessFile(workspace.resolve("log").toFile(), "rw");
    } catch (IOException | RuntimeException | Error e) {
      stop();
      workspace.close();
      throw e;
    }
  }

  @Override
  public Trace run(Tape tape, Duration limit) throws IOException {
    log.setLength(0);
    Child current = child == null ? start() : child;
    child = current;
    try {
      Briefing briefing = new Briefing(executable, current.commands);
      if (!isBriefed) {
        isBriefed = true;
        current.commands.writeBoolean(isShared);
        briefing.image();
        briefing.route(script);
      }
      briefing.tape(tape, limit);
      current.commands.flush();
    } catch (IOException childIsGone) {
      // Its log then lacks the record that says it has started.
    }
    try {
      return await(current, limit);
    } catch (InterruptedException e) {
      stop();
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("replay was interrupted");
    }
  }

  @Override
  public void close() throws IOException {
    try (workspace;
        log) {
      stop();
    }
  }

  private Trace await(Child current, Duration limit) throws IOException, InterruptedException {
    long start = System.nanoTime();
    long millis = TimeUnit.MILLISECONDS.convert(limit);
    boolean hangs = false;
    while (!hangs && current.process.isAlive()) {
      if (current.output.isAtEnd()) {
        current.process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS);
      } else if (current.output.await(POLL_MILLIS) && isShared) {
        RunLog soFar = read(limit);
        if (soFar.isReady()) {
          return soFar.trace("");
        }
      }
      hangs = (System.nanoTime() - start) / 1_000_000 - GRACE_MILLIS > millis;
    }
    OptionalInt status = workspace.await(current.process, Duration.ZERO);
    stop();
    RunLog all = read(limit);
    String output = current.output.text();
    if (status.isEmpty()) {
      all.endUnlessEnded(Ending.TIMED_OUT, new Budget(limit, budget.megabytes()).timeExceeded());
    } else if (!all.hasStarted()) {
      all.endUnlessEnded(
          Ending.CUT, "a JVM could not be started with " + budget.megabytes() + " MB");
    } else if (status.getAsInt() == OUT_OF_MEMORY
        && output.contains("Terminating due to java.lang.OutOfMemoryError")) {
      all.endUnlessEnded(Ending.CUT, budget.memoryExceeded());
    } else {
      all.halted(status.getAsInt());
    }
    return all.trace(isShared ? "" : output);
  }

  private RunLog read(Duration limit) throws IOException {
    try (InputStream in = new FileInputStream(workspace.resolve("log").toFile())) {
      return new RunLog(executable.build(), new Budget(limit, budget.megabytes()), in);
    }
  }

  private void installRunner() throws IOException {
    for (Class<?> host : Runner.classes()) {
      for (Class<?> type : host.getNestMembers()) {
        try (InputStream in = MemoryFiles.bytecodeOf(type)) {
          workspace.write("runner/" + MemoryFiles.pathOf(type), in.readAllBytes());
        }
      }
    }
  }

  private Child start() throws IOException {
    List<String> command =
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-ea",
            "-Xmx" + budget.megabytes() + "m",
            "-Xss64m",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            // A program could catch the error, and take a path that only the limit opened.
            "-XX:+ExitOnOutOfMemoryError",
            "-XX:-OmitStackTraceInFastThrow",
            "-Dfile.encoding=UTF-8",
            "-Dsun.stdout.encoding=UTF-8",
            "-Dsun.stderr.encoding=UTF-8",
            "-Duser.language=en",
            "-Duser.country=US",
            "-Djava.io.tmpdir=" + workspace.home(),
            // Classes on this path are not verified, which saves a fifth of the start.
            "-Xbootclasspath/a:" + workspace.resolve("runner"),
            Runner.class.getName(),
            workspace.resolve("log").toString(),
            Long.toString(ProcessHandle.current().pid()));
    Process process = workspace.start(command, Redirect.PIPE);
    OutputTail output = new OutputTail(process.getInputStream());
    output.start();
    return new Child(
        process, new DataOutputStream(new BufferedOutputStream(process.getOutputStream())), output);
  }

  /** Ends the child and the thread that reads from it, also after an interrupt. */
  private void stop() {
    Child current = child;
    child = null;
    isBriefed = false;
    if (current == null) {
      return;
    }
    boolean interrupted = Thread.interrupted();
    try {
      workspace.await(current.process, Duration.ZERO);
    } catch (InterruptedIOException killedAlready) {
      // Either way it is gone.
    }
    try {
      current.output.join(DRAIN_MILLIS);
    } catch (InterruptedException e) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
