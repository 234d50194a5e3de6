package io.github.witnesskit.replay;

import io.github.witnesskit.Value;
import io.github.witnesskit.replay.Trace.Failure;
import io.github.witnesskit.replay.child.Script;
import io.github.witnesskit.replay.child.Script.Site;
import io.github.witnesskit.source.JavaSources;
import io.github.witnesskit.source.Sources;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A Java task that is compiled once and run many times, also from several threads. */
final class JavaProgram {
  private interface Builder {
    JavaBuild build() throws IOException;
  }

  private record Job(JavaGoal goal, List<Script.Step> steps, List<Site> targets, Budget budget) {}

  private final JavaSources sources;
  private final Numbering numbering;
  private final Map<String, JavaBuild> builds = new HashMap<>();

  JavaProgram(Sources files) {
    sources = new JavaSources(files);
    numbering = new Numbering(files);
  }

  Verdict validate(Plan plan, JavaGoal goal, Budget budget) throws IOException, Settled {
    JavaSteps converter = new JavaSteps(sources, numbering);
    List<Script.Step> steps = new ArrayList<>(plan.steps().size());
    for (Plan.Step step : plan.steps()) {
      steps.add(converter.of(step));
    }
    List<Site> targets = plan.targets().stream().map(numbering::startingAt).toList();
    return Judge.verdict(plan, run(new Job(goal, steps, targets, budget)));
  }

  /** Gives each call the next value. */
  Trace feed(List<Value> values, JavaGoal goal, Budget budget) throws IOException {
    return run(new Job(goal, values.stream().map(JavaSteps::anywhere).toList(), List.of(), budget));
  }

  private Trace run(Job job) throws IOException {
    Trace trace = run(job, () -> build(job.goal.mainClass()));
    Failure last = trace.fatalFailure().orElse(null);
    if (last != null && last.at() != null && last.at().column() == 0) {
      statementOf(last, last.at(), job).ifPresent(trace::moveFatalFailure);
    }
    return trace;
  }

  private Optional<Spot> statementOf(Failure failure, Spot frame, Job job) throws IOException {
    JavaLineSplit line = new JavaLineSplit(sources.file(frame.file()), frame);
    List<Spot> candidates = line.candidates();
    if (candidates.size() <= 1) {
      return candidates.stream().findFirst();
    }
    JavaSelection selection = JavaSelection.of(sources, job.goal.mainClass());
    return run(job, () -> JavaBuild.of(selection, numbering, Map.of(frame.file(), line.breaks())))
        .fatalFailure()
        .filter(again -> again.calls() == failure.calls())
        .filter(again -> again.throwable().equals(failure.throwable()))
        .map(Failure::at)
        .flatMap(line::statementOf);
  }

  private Trace run(Job job, Builder builder) throws IOException {
    try (Workspace workspace = new Workspace()) {
      ChildJvm child = new ChildJvm(workspace, job.budget);
      JavaBuild build = builder.build();
      Script script =
          new Script(
              build.mainClass(),
              job.goal.violations(),
              build.files(),
              build.sites(),
              job.steps,
              job.targets,
              Budget.OPEN_INPUTS);
      return child.run(build, script, sources.sources().files());
    }
  }

  private synchronized JavaBuild build(String mainClass) throws IOException {
    JavaBuild build = builds.get(mainClass);
    if (build == null) {
      build = JavaBuild.of(JavaSelection.of(sources, mainClass), numbering, Map.of());
      builds.put(mainClass, build);
    }
    return build;
  }
}
