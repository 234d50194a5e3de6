package io.github.witnesskit.replay.jvm.process;

import io.github.witnesskit.replay.jvm.build.ProbedBuild;
import io.github.witnesskit.replay.jvm.child.Wire.Use;
import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.replay.run.Tape;
import io.github.witnesskit.replay.run.Trace;
import java.io.IOException;
import java.util.Map;

/** A program that runs in child JVMs, for one property. */
public final class JvmExecutable implements Executable {
  private final ProbedBuild.Compiling program;
  private final JvmGoal goal;
  private final Map<Check, String> unobservable;
  private final Use useOfRuns;

  private JvmExecutable(
      ProbedBuild.Compiling program, JvmGoal goal, Map<Check, String> unobservable, Use useOfRuns) {
    this.useOfRuns = useOfRuns;
    this.program = program;
    this.goal = goal;
    this.unobservable = unobservable;
  }

  public static JvmExecutable of(ProbedBuild program, JvmGoal goal) {
    return new JvmExecutable(() -> program, goal, program.unobservable(), Use.MANY_RUNS);
  }

  /**
   * A program that is compiled by its first run, while the JVM for that run boots. Its probes must
   * need no code, so that all of them can be observed.
   */
  public static JvmExecutable deferred(ProbedBuild.Compiling program, JvmGoal goal) {
    return new JvmExecutable(program, goal, Map.of(), Use.MANY_RUNS);
  }

  /** The same program, whose shared runs report feedback and are bounded by steps. */
  public JvmExecutable forSearch() {
    return new JvmExecutable(program, goal, unobservable, Use.SEARCH);
  }

  @Override
  public Map<Check, String> unobservable() {
    return unobservable;
  }

  @Override
  public Trace run(Script script, Tape tape, Budget budget) throws IOException {
    try (ChildJvm child = new ChildJvm(program, goal, script, budget, Use.ONE_RUN)) {
      return child.run(tape, budget.time());
    }
  }

  @Override
  public Runs start(Script script, Budget budget) throws IOException {
    ProbedBuild compiled = program.compiled();
    return new ChildJvm(() -> compiled, goal, script, budget, useOfRuns);
  }
}
