package io.github.witnesskit.replay.jvm;

import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Probe;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.replay.run.Tape;
import io.github.witnesskit.replay.run.Trace;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** A build with its probes, for one property. */
record JavaExecutable(
    JavaBuild build, JavaGoal goal, List<Probe> probes, Map<Check, String> unobservable)
    implements Executable {
  @Override
  public Trace run(Script script, Tape tape, Budget budget) throws IOException {
    return new DeferredExecutable(() -> this).run(script, tape, budget);
  }

  @Override
  public Runs start(Script script, Budget budget) throws IOException {
    return new ChildJvm(() -> this, script, budget, true);
  }
}
