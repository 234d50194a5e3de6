package io.github.witnesskit.replay.c.runtime;

import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Instrumentation;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.replay.run.Tape;
import io.github.witnesskit.replay.run.Trace;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A built C program. To run it, a {@link Server} is started and sent {@link Requests}, and it
 * answers with {@link Reports}.
 */
public final class BuiltProgram implements Executable {
  /** The bytes of a program and of the runtime's library. */
  public static final class Binaries {
    final byte[] program;
    final byte[] library;

    public Binaries(byte[] program, byte[] library) {
      this.program = program;
      this.library = library;
    }
  }

  /** Builds the same program for quicker runs, with fewer checks. */
  public interface QuickBuild {
    Binaries build() throws IOException;
  }

  private final Map<Check, String> unobservable;
  private final Requests requests;
  private final Reports reports;
  private final Binaries checked;
  private final QuickBuild quickBuild;
  private @Nullable Binaries quick;

  /**
   * Holds what a build has made.
   *
   * @param alwaysOpen why each run of the program is open, if that is so
   * @param namesNetwork whether it must not run where the network cannot be blocked
   * @param checked the program for clean runs
   * @param quickBuild is called when quick runs are first needed
   */
  public BuiltProgram(
      Instrumentation request,
      Map<Check, String> unobservable,
      Tables tables,
      Optional<String> alwaysOpen,
      boolean namesNetwork,
      Binaries checked,
      QuickBuild quickBuild) {
    this.unobservable = unobservable;
    this.checked = checked;
    this.quickBuild = quickBuild;
    requests = new Requests(request, tables, namesNetwork);
    reports =
        new Reports(
            request.property().orElseThrow(),
            request.dataModel().orElseThrow(),
            tables,
            alwaysOpen);
  }

  @Override
  public Map<Check, String> unobservable() {
    return unobservable;
  }

  @Override
  public Trace run(Script script, Tape tape, Budget budget) throws IOException {
    byte[] setup = requests.script(script, budget, Requests.Output.KEPT);
    try (Server server = new Server(checked, reports, script, setup, budget)) {
      return server.runOnce(tape);
    }
  }

  @Override
  public synchronized Runs start(Script script, Budget budget) throws IOException {
    if (quick == null) {
      quick = quickBuild.build();
    }
    byte[] setup = requests.script(script, budget, Requests.Output.DROPPED);
    return new Server(quick, reports, script, setup, budget);
  }
}
