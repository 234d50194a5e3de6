package io.github.witnesskit.replay.c;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.replay.Verdict;
import io.github.witnesskit.replay.child.Script;
import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Judge;
import io.github.witnesskit.replay.run.Numbering;
import io.github.witnesskit.replay.run.Plan;
import io.github.witnesskit.replay.run.Settled;
import io.github.witnesskit.replay.run.Spot;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.replay.run.Workspace;
import io.github.witnesskit.source.CIndex;
import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Constructs;
import io.github.witnesskit.source.Position;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;

/** A C task that is compiled once, and linked with a harness for each witness. */
public final class CProgram {
  /** The status of a process that called {@code abort}, which SV-COMP's tasks do to stop. */
  private static final int ABORTED = 128 + 6;

  private final CIndex index;
  private final Numbering numbering;
  private final Map<DataModel, CBuild> builds = new EnumMap<>(DataModel.class);

  public CProgram(CIndex index) {
    this.index = index;
    numbering = new Numbering(index.sources());
  }

  /** A harness for the original program, which gives each call the next value. */
  public String harness(List<Value> values, DataModel model) throws IOException {
    CHarness harness = new CHarness(index, model);
    for (Value value : values) {
      if (!harness.add(Script.Site.ANY, value, harness.types())) {
        throw new InputException(
            Code.WRONG_TYPE,
            Place.NONE,
            "no nondet function of the task can return " + Printable.excerpt(value.toString()));
      }
    }
    return harness.text(List.of());
  }

  public Verdict validate(Plan plan, DataModel model, Budget budget) throws IOException, Settled {
    CHarness harness = new CHarness(index, model);
    Map<Spot, Set<CNondetType>> types = new HashMap<>();
    for (Plan.Step step : plan.steps()) {
      Set<CNondetType> possible = types.get(step.at());
      if (possible == null) {
        possible = typesAt(step.at());
        types.put(step.at(), possible);
      }
      if (!harness.add(numbering.patternOf(step), step.value(), possible)) {
        throw Plan.wrongType(step, possible);
      }
    }
    Trace trace = run(harness, model, budget);
    Verdict verdict = Judge.verdict(plan, trace);
    return verdict.isConfirmed() ? verdict : OperandOrder.review(verdict, plan, trace, index);
  }

  private Set<CNondetType> typesAt(Spot at) throws InputException, Settled {
    Constructs<Construct.Call> calls = index.outline(at.file()).calls();
    Position close = Plan.closeAt(at).orElse(null);
    Set<CNondetType> types = EnumSet.noneOf(CNondetType.class);
    for (Construct.Call call :
        close == null ? calls.touching(at.line()) : calls.around(close.offset())) {
      if ((close == null || call.anchor().offset() == close.offset())
          && call.nondetType().orElse(null) instanceof CNondetType type) {
        types.add(type);
      }
    }
    if (types.isEmpty()) {
      throw Plan.otherCall(at);
    }
    return types;
  }

  private Trace run(CHarness harness, DataModel model, Budget budget) throws IOException {
    CBuild build = build(model);
    try (Workspace workspace = new Workspace()) {
      String program = workspace.resolve("program").toString();
      List<String> link = new ArrayList<>(List.of("-o", program, "-DWITNESSKIT_REPLAY"));
      long bytes =
          Math.min(
              (long) budget.megabytes() << 20,
              model == DataModel.LP64 ? Long.MAX_VALUE : Integer.MAX_VALUE);
      link.add("-DWITNESSKIT_BYTES=" + bytes);
      link.add("-DWITNESSKIT_SECONDS=" + (Math.min(budget.time().toSeconds(), 1 << 30) + 5));
      link.add("-DWITNESSKIT_OPEN_INPUTS=" + Budget.OPEN_INPUTS);
      link.add(
          workspace.write("harness.c", harness.text(build.sites()).getBytes(UTF_8)).toString());
      for (byte[] object : build.objects()) {
        link.add(workspace.write(link.size() + ".o", object).toString());
      }
      link.addAll(List.of("-lm", "-pthread"));
      Cc.run(workspace, model, link);
      Process process = workspace.start(List.of(program), Redirect.DISCARD);
      process.getOutputStream().close();
      OptionalInt status = workspace.await(process, budget.time());
      Trace trace = new Trace(workspace.resolve("log"), index.sources().files(), status, budget);
      int code = status.orElse(0);
      if (code > 128 && code != ABORTED && !trace.hasExited()) {
        trace.cut("the program died of signal " + (code - 128));
      }
      return trace;
    }
  }

  private synchronized CBuild build(DataModel model) throws IOException {
    CBuild build = builds.get(model);
    if (build == null) {
      build = CBuild.of(index, model);
      builds.put(model, build);
    }
    return build;
  }
}
