package io.github.witnesskit.replay.jvm.process;

import io.github.witnesskit.replay.jvm.build.ProbedBuild;
import io.github.witnesskit.replay.jvm.child.Runner;
import io.github.witnesskit.replay.jvm.child.Wire.Use;
import io.github.witnesskit.replay.jvm.compile.Javac;
import io.github.witnesskit.replay.jvm.meter.MeteredProgram;
import io.github.witnesskit.replay.jvm.network.LocalApi;
import io.github.witnesskit.replay.jvm.network.OfflineJdk;
import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Tape;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.replay.run.Trace.Ending;
import io.github.witnesskit.replay.run.Workspace;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.DataOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.RandomAccessFile;
import java.lang.ProcessBuilder.Redirect;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The JVM that runs one script. If a run leaves it unfit, the next one gets another. */
final class ChildJvm implements Executable.Runs {
  /** How {@code -XX:+ExitOnOutOfMemoryError} ends a JVM. A program can choose that status too. */
  private static final int OUT_OF_MEMORY = 3;

  private static final String OVERFLOW = StackOverflowError.class.getName();

  /** How the JVM begins to say that it aborts, which is no output of the program. */
  private static final String CRASH_REPORT = "#\n# A fatal error has been detected";

  /** The child keeps the time limit itself. Past this, it is taken to hang. */
  private static final long GRACE_MILLIS = 10_000;

  private static final long POLL_MILLIS = 50;
  private static final long DRAIN_MILLIS = 1000;

  private static final byte[] EMPTY_SEARCH_LOG = new byte[Integer.BYTES];

  private record Child(Process process, DataOutputStream commands, OutputTail output) {}

  private final ProbedBuild program;
  private final JvmGoal goal;
  private final Script script;
  private final Budget budget;
  private final Use use;
  private final boolean isShared;
  private final @Nullable MeteredProgram metered;
  private final Workspace workspace = new Workspace();
  private final RandomAccessFile log;
  private List<String> offlineOptions = List.of();
  private @Nullable Child child;
  private boolean isBriefed;

  /** Starts the JVM first, so that it boots while the program compiles. */
  ChildJvm(ProbedBuild.Compiling compiling, JvmGoal goal, Script script, Budget budget, Use use)
      throws IOException {
    this.goal = goal;
    this.script = script;
    this.budget = budget;
    this.use = use;
    isShared = use != Use.ONE_RUN;
    try {
      installRunner();
      child = start();
      program = compiling.compiled();
      metered = use == Use.SEARCH ? new MeteredProgram(program.build().classes()) : null;
      if (!budget.allowsNetwork() && !LocalApi.covers(program.build().classes())) {
        stop();
        offlineOptions = OfflineJdk.install(workspace);
      }
      log = new RandomAccessFile(workspace.write("log", EMPTY_SEARCH_LOG).toFile(), "rw");
    } catch (IOException | RuntimeException | Error e) {
      stop();
      workspace.close();
      throw e;
    }
  }

  @Override
  public Trace run(Tape tape, Duration limit) throws IOException {
    return run(tape, limit, Long.MAX_VALUE);
  }

  @Override
  public Trace run(Tape tape, Duration limit, long steps) throws IOException {
    clearLog();
    if (child == null) {
      child = start();
    }
    Child current = child;
    try {
      Briefing briefing = new Briefing(program, current.commands);
      if (!isBriefed) {
        isBriefed = true;
        briefing.image(goal, metered);
        briefing.script(script);
        if (metered != null) {
          metered.sites().write(current.commands);
        }
      }
      briefing.tape(tape, limit, steps);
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
      // A search's log is mapped into memory, where a full disk looks like a fault of the program.
      if (use == Use.SEARCH) {
        workspace.requireRoom();
      }
    }
  }

  /** Waits until the child is ready for another run, has ended, or hangs. */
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
      if (hasOverflowed(current)) {
        break;
      }
      hangs = (System.nanoTime() - start) / 1_000_000 - GRACE_MILLIS > millis;
    }
    return lastTrace(current, limit);
  }

  /** Ends a child. Where its log does not say how the run ended, its exit status does. */
  private Trace lastTrace(Child current, Duration limit) throws IOException {
    OptionalInt status = workspace.await(current.process, Duration.ZERO);
    stop();
    RunLog all = read(limit);
    String output = current.output.text();
    if (hasOverflowed(current)) {
      all.endUnlessEnded(Ending.CUT, "the program ran into a " + OVERFLOW);
      output = output.substring(0, Math.max(output.lastIndexOf(CRASH_REPORT), 0));
    } else if (status.isEmpty()) {
      all.endUnlessEnded(Ending.TIMED_OUT, budget.withTime(limit).timeExceeded());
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

  /** The JVM says so at once, and would then take seconds to write a report on the full stack. */
  private static boolean hasOverflowed(Child current) {
    return current.output.text().contains("fatal error: Saw " + OVERFLOW);
  }

  /** The log of a search starts with its length, and its file keeps its size. */
  private void clearLog() throws IOException {
    if (use == Use.SEARCH) {
      log.seek(0);
      log.write(EMPTY_SEARCH_LOG);
    } else {
      log.setLength(0);
    }
  }

  private RunLog read(Duration limit) throws IOException {
    if (use == Use.SEARCH) {
      byte[] length = new byte[Integer.BYTES];
      log.seek(0);
      log.readFully(length);
      byte[] records = new byte[ByteBuffer.wrap(length).getInt()];
      log.readFully(records);
      return new RunLog(program.build(), budget.withTime(limit), new ByteArrayInputStream(records));
    }
    try (InputStream in = new FileInputStream(workspace.resolve("log").toFile())) {
      return new RunLog(program.build(), budget.withTime(limit), new BufferedInputStream(in));
    }
  }

  private void installRunner() throws IOException {
    for (Class<?> host : Runner.classes(use)) {
      for (Class<?> type : host.getNestMembers()) {
        try (InputStream in = Javac.bytecodeOf(type)) {
          workspace.write("runner/" + Javac.pathOf(type), in.readAllBytes());
        }
      }
    }
  }

  private Child start() throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(offlineOptions);
    command.addAll(JvmGoal.JVM_OPTIONS);
    Collections.addAll(
        command,
        "-Xmx" + budget.megabytes() + "m",
        "-Xss64m",
        "-XX:+UseSerialGC",
        "-XX:-UsePerfData",
        // Ctrl-C then ends it at once, and no shutdown hook of the program can change its status.
        "-Xrs",
        // A program could catch these errors, and take a path that only a limit opened.
        "-XX:+ExitOnOutOfMemoryError",
        "-XX:+UnlockDiagnosticVMOptions",
        "-XX:AbortVMOnException=" + OVERFLOW,
        "-XX:-CreateCoredumpOnCrash",
        "-Djava.io.tmpdir=" + workspace.home(),
        // Classes on this path are not verified, which saves a fifth of the start.
        "-Xbootclasspath/a:" + workspace.resolve("runner"),
        Runner.class.getName(),
        workspace.resolve("log").toString(),
        Long.toString(ProcessHandle.current().pid()),
        use.name());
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
    workspace.kill();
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
