package io.github.witnesskit.replay.jvm;

import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.replay.run.Tape;
import io.github.witnesskit.replay.run.Trace;
import java.io.IOException;
import java.util.Map;

/**
 * A program that is compiled by its first run, while the JVM for that run boots. Its probes need no
 * code, so all of them can be observed.
 */
record DeferredExecutable(ChildJvm.Compiling subject) implements Executable {
  @Override
  public Map<Check, String> unobservable() {
    return Map.of();
  }

  @Override
  public Trace run(Script script, Tape tape, Budget budget) throws IOException {
    try (ChildJvm child = new ChildJvm(subject, script, budget, false)) {
      return child.run(tape, budget.time());
    }
  }

  @Override
  public Runs start(Script script, Budget budget) throws IOException {
    return subject.compiled().start(script, budget);
  }
}
