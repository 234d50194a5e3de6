package io.github.witnesskit.replay.c.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Tape;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.replay.run.Trace.Ending;
import io.github.witnesskit.replay.run.Workspace;
import io.github.witnesskit.text.Printable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A built program in a workspace of its own, which forks for each run. */
final class Server implements Executable.Runs {

  private static final byte[] READY = "ready".getBytes(UTF_8);

  /** What the server itself may take, beyond the limit of its run. */
  private static final Duration GRACE = Duration.ofSeconds(30);

  /** What a server that no longer replies may take to end. */
  private static final Duration LAST_MOMENT = Duration.ofSeconds(1);

  private static final String SANITIZER =
      "ASAN_OPTIONS=detect_leaks=0:symbolize=0:allocator_may_return_null=0:max_malloc_fill_size=0:redzone=256"
          + ":malloc_context_size=0:detect_stack_use_after_return=1:detect_odr_violation=0:use_sigaltstack=0";

  /**
   * Linux runs no file that is open for writing, and a process that another thread starts holds
   * this JVM's open files for a moment. So what runs is a copy that the JVM has never opened.
   */
  private static final String START = "cp ../built ../program && exec ../program";

  private static final List<String> COMMAND = List.of("env", SANITIZER, "sh", "-c", START);

  private final BuiltProgram.Binaries binaries;
  private final Reports reports;
  private final Script script;
  private final byte[] setup;
  private final Budget budget;
  private @Nullable Workspace workspace;
  private @Nullable Process process;

  Server(
      BuiltProgram.Binaries binaries, Reports reports, Script script, byte[] setup, Budget budget) {
    this.binaries = binaries;
    this.reports = reports;
    this.script = script;
    this.setup = setup;
    this.budget = budget;
  }

  /** The only run of this server. It reports to a file, so that waiting can be interrupted. */
  Trace runOnce(Tape tape) throws IOException {
    Workspace own = install();
    Path replies = own.resolve("replies");
    Process started = own.start(COMMAND, Redirect.to(replies.toFile()));
    try (OutputStream requests = started.getOutputStream()) {
      requests.write(setup);
      requests.write(Requests.tape(tape, budget.time(), Requests.MOST_STEPS));
    } catch (IOException gone) {
      // Its replies show that.
    }
    if (own.await(started, budget.time().plus(GRACE)).isEmpty()) {
      return Reports.lost(Ending.TIMED_OUT, budget.timeExceeded());
    }
    try (InputStream in = Files.newInputStream(replies)) {
      awaitReady(in, own);
      return reports.read(in, script, budget);
    } catch (EOFException e) {
      return Reports.lost(Ending.CUT, Stop.UNKNOWN.text);
    }
  }

  @Override
  public Trace run(Tape tape, Duration limit) throws IOException {
    return run(tape, limit, Requests.MOST_STEPS);
  }

  @Override
  public Trace run(Tape tape, Duration limit, long steps) throws IOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("replay was interrupted");
    }
    Process server = process == null ? startServer() : process;

    try {
      server.getOutputStream().write(Requests.tape(tape, limit, steps));
      server.getOutputStream().flush();
      return reports.read(server.getInputStream(), script, budget.withTime(limit));
    } catch (IOException killed) {
      // Unless that throws, it was the program that killed its server.
      try {
        requireNonNull(workspace).await(server, LAST_MOMENT);
      } finally {
        close();
      }
      return Reports.lost(Ending.CUT, Stop.UNKNOWN.text);
    }
  }

  private Process startServer() throws IOException {
    Workspace own = install();
    Process server = own.start(COMMAND, Redirect.PIPE);
    try {
      server.getOutputStream().write(setup);
      server.getOutputStream().flush();
    } catch (IOException gone) {
      // Its replies show that.
    }
    try {
      awaitReady(server.getInputStream(), own);
    } catch (IOException e) {
      own.await(server, LAST_MOMENT);
      throw e;
    }
    process = server;
    return server;
  }

  @Override
  public void close() {
    if (workspace != null) {
      workspace.close();
    }
    workspace = null;
    process = null;
  }

  private Workspace install() throws IOException {
    close();
    Workspace own = new Workspace();
    workspace = own;
    own.requireExecution();
    own.write(RuntimeLibrary.FILE, binaries.library);
    own.write("built", binaries.program).toFile().setExecutable(true);
    return own;
  }

  private static void awaitReady(InputStream in, Workspace workspace) throws IOException {
    byte[] start = in.readNBytes(READY.length);
    if (!Arrays.equals(start, READY)) {
      String said = new String(start, UTF_8) + new String(in.readNBytes(200), UTF_8);
      workspace.requireRoom(said);
      throw new InputException(
          Code.NOT_COMPILED,
          Place.NONE,
          "the compiled program does not start: " + Printable.excerpt(said));
    }
  }
}
