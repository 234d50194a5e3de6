package io.github.witnesskit.replay.jvm;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Value;
import io.github.witnesskit.replay.Verdict;
import io.github.witnesskit.replay.child.Script;
import io.github.witnesskit.replay.child.Script.Site;
import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Judge;
import io.github.witnesskit.replay.run.Numbering;
import io.github.witnesskit.replay.run.Plan;
import io.github.witnesskit.replay.run.Settled;
import io.github.witnesskit.replay.run.Spot;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.replay.run.Trace.Failure;
import io.github.witnesskit.replay.run.Trace.Frame;
import io.github.witnesskit.replay.run.Workspace;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.JavaIndex;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.SourceFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A Java task that is compiled once and run many times, also from several threads. */
public final class JavaProgram {
  private interface Builder {
    JavaBuild build() throws IOException;
  }

  private record Job(JavaGoal goal, List<Script.Step> steps, List<Site> targets, Budget budget) {}

  private final JavaIndex index;
  private final Numbering numbering;
  private final Map<String, JavaBuild> builds = new HashMap<>();

  public JavaProgram(JavaIndex index) {
    this.index = index;
    numbering = new Numbering(index.sources());
  }

  /** The constructs of a file, if it parses. Whether it is valid is for the compiler to judge. */
  static Optional<Outline> parsed(JavaIndex index, SourceFile file) {
    try {
      return Optional.of(index.outline(file));
    } catch (InputException e) {
      return Optional.empty();
    }
  }

  /** Loads the compiler. */
  public static void warmUp() throws IOException {
    Javac.compile(JavaStubs.sources(true));
  }

  public Verdict validate(Plan plan, JavaGoal goal, Budget budget) throws IOException, Settled {
    JavaSteps converter = new JavaSteps(index, numbering);
    List<Script.Step> steps = new ArrayList<>(plan.steps().size());
    for (Plan.Step step : plan.steps()) {
      steps.add(converter.of(step));
    }
    List<Site> targets = plan.targets().stream().map(numbering::startingAt).toList();
    Trace trace = run(new Job(goal, steps, targets, budget));
    Verdict verdict = Judge.verdict(withThrowingStatements(plan, trace), trace);
    if (verdict.outcome() == Verdict.Outcome.REJECTED) {
      // A file that does not parse hides its assertions, so its error must take the verdict's
      // place.
      for (Spot target : plan.targets()) {
        index.outline(target.file());
      }
    }
    return verdict;
  }

  /**
   * A target without a column comes from a stack frame, so it also means a statement that began
   * above and threw on its line. In YAML that line must still be one where a target can stand.
   */
  private Plan withThrowingStatements(Plan plan, Trace trace) {
    List<Spot> targets = new ArrayList<>(plan.targets());
    for (Spot target : plan.targets()) {
      for (Failure failure : trace.failures()) {
        if (failure.at() != null
            && failure.isThrownOn(target)
            && (plan.wholeLines() || startsStatement(target))) {
          targets.add(failure.at());
        }
      }
    }
    return new Plan(plan.steps(), targets, plan.wholeLines());
  }

  private boolean startsStatement(Spot line) {
    return parsed(index, line.file()).stream()
        .flatMap(outline -> outline.statements().startingOn(line.line()).stream())
        .anyMatch(statement -> statement.form() != Construct.Statement.Form.BLOCK);
  }

  /** Gives each call the next value. */
  public Trace feed(List<Value> values, JavaGoal goal, Budget budget) throws IOException {
    return run(new Job(goal, values.stream().map(JavaSteps::anywhere).toList(), List.of(), budget));
  }

  private Trace run(Job job) throws IOException {
    Trace trace = run(job, () -> build(job.goal.mainClass()));
    Failure last = trace.fatalFailure().orElse(null);
    if (last != null && last.at() != null && last.at().column() == 0) {
      trace.refineFatalFailure(atStatement(last, job));
    }
    return trace;
  }

  /** Like locating, this passes over the frames of methods that javac generates. */
  private Failure atStatement(Failure failure, Job job) throws IOException {
    for (int i = 0; i < failure.frames().size(); i++) {
      Frame frame = failure.frames().get(i);
      SourceFile file = frame.at().file();
      JavaIndex.FrameLine line = index.frameLine(file, frame.at().line(), frame.className());
      List<Construct.Statement> candidates = line.candidates();
      Optional<Construct.Statement> statement = candidates.stream().findFirst();
      if (candidates.size() > (line.mayBeGenerated() ? 0 : 1)) {
        Failure again = repeat(failure, Map.of(file, line.breaks()), job).orElse(null);
        if (again == null) {
          return failure.in(i, Optional.empty());
        }
        Spot broken = again.frames().get(i).at();
        statement = broken.file().equals(file) ? line.statementOn(broken.line()) : Optional.empty();
      }
      if (statement.isPresent() || !line.mayBeGenerated()) {
        return failure.in(i, statement.map(found -> Spot.of(file, found.anchor())));
      }
    }
    return failure;
  }

  /** The same failure in a copy with further line breaks; empty if that run goes otherwise. */
  private Optional<Failure> repeat(
      Failure failure, Map<SourceFile, Collection<Integer>> breaks, Job job) throws IOException {
    JavaIndex.Selection selection = index.neededBy(job.goal.mainClass());
    return run(job, () -> JavaBuild.of(index, selection, numbering, breaks))
        .fatalFailure()
        // An assertion knows its own column, so one that has a column is another failure.
        .filter(again -> again.at() != null && again.at().column() == 0)
        .filter(again -> again.calls() == failure.calls())
        .filter(again -> again.frames().size() == failure.frames().size())
        .filter(again -> again.throwable().equals(failure.throwable()));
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
      return child.run(build, script, index.sources().files());
    }
  }

  private synchronized JavaBuild build(String mainClass) throws IOException {
    JavaBuild build = builds.get(mainClass);
    if (build == null) {
      build = JavaBuild.of(index, index.neededBy(mainClass), numbering, Map.of());
      builds.put(mainClass, build);
    }
    return build;
  }
}
