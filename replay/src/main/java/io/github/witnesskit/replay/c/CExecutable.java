package io.github.witnesskit.replay.c;

import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.replay.run.Tape;
import io.github.witnesskit.replay.run.Trace;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A built C program. */
final class CExecutable implements Executable {
  /** Builds the same program for quicker runs, with fewer checks. */
  interface QuickBuild {
    CServer.Binaries build() throws IOException;
  }

  private final Map<Check, String> unobservable;
  private final CWire wire;
  private final CReports reports;
  private final CServer.Binaries checked;
  private @Nullable QuickBuild pending;
  private CServer.Binaries quick;

  CExecutable(
      Map<Check, String> unobservable,
      CWire wire,
      CReports reports,
      CServer.Binaries checked,
      @Nullable QuickBuild quickBuild) {
    this.unobservable = unobservable;
    this.wire = wire;
    this.reports = reports;
    this.checked = checked;
    quick = checked;
    pending = quickBuild;
  }

  @Override
  public Map<Check, String> unobservable() {
    return unobservable;
  }

  @Override
  public Trace run(Script script, Tape tape, Budget budget) throws IOException {
    try (CServer server =
        new CServer(checked, reports, script, wire.script(script, budget, true), budget)) {
      return server.runOnce(tape);
    }
  }

  @Override
  public synchronized Runs start(Script script, Budget budget) throws IOException {
    if (pending != null) {
      quick = pending.build();
      pending = null;
    }
    return new CServer(quick, reports, script, wire.script(script, budget, false), budget);
  }
}
