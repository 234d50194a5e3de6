package io.github.witnesskit.replay.monitor;

import io.github.witnesskit.Property;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import io.github.witnesskit.Witness;
import io.github.witnesskit.replay.plan.Probes;
import io.github.witnesskit.replay.plan.ProofPlan;
import io.github.witnesskit.replay.plan.Settled;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Instrumentation;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.replay.run.Tape;
import io.github.witnesskit.replay.run.Trace;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Looks for a run that breaks a claim of one correctness witness, or its property. */
final class Refutation {
  private final Monitor monitor;
  private final ProofPlan plan;
  private final Probes probes;
  private final Executable executable;
  private @Nullable Finding found;

  Refutation(Monitor monitor, Witness witness, Property property, Optional<DataModel> dataModel)
      throws Settled, IOException {
    this.monitor = monitor;
    plan = new ProofPlan(witness, monitor.resolver());
    probes = plan.probes();
    executable =
        monitor
            .program()
            .build(
                new Instrumentation(
                    Optional.of(property), dataModel, probes.all(), witness.proof()));
  }

  Finding find() throws IOException {
    List<Check> checks = plan.checks(executable.unobservable());
    Script script = new Script(Script.FREE.segments(), checks, List.of());
    Trace first = executable.run(script, Tape.ZEROS, monitor.firstBudget());
    long runs = 1;
    if (!refutes(first) && monitor.canSearch(first)) {
      List<Value> near =
          checks.stream().flatMap(check -> probes.constants(check).stream()).distinct().toList();
      Guesses guesses = new Guesses(near, monitor.program().constants());
      Search search = new Search(first, passed -> guesses);
      try (Executable.Runs quick = executable.start(script, monitor.budget())) {
        search.find(
            quick,
            monitor.search(),
            monitor.budget(),
            (tape, trace) ->
                fault(trace).isPresent()
                    && refutes(executable.run(script, tape, monitor.budget())));
      }
      runs += search.runs();
    }
    // Where inputs are open, the first run is only one of many, and many proved programs never end.
    if (found == null && !monitor.canSearch(first) && monitor.wasCutShort(first)) {
      first = executable.run(script, Tape.ZEROS, monitor.budget());
      refutes(first);
    }
    if (found != null) {
      return found.after(0, probes);
    }
    String reason =
        "replay proves nothing, and "
            + Words.count(runs, "run")
            + " broke neither a claim nor the property";
    if (first.ending() == Trace.Ending.TIMED_OUT) {
      reason += "; " + first.detail();
    }
    if (checks.size() < plan.size()) {
      reason += "; it cannot check " + Words.count(plan.size() - checks.size(), "claim");
    }
    return Finding.of(Ruling.undecided(reason), first);
  }

  /** Takes in a run in a clean process, and says whether the witness is refuted. */
  private boolean refutes(Trace clean) {
    fault(clean)
        .ifPresent(
            fault ->
                found =
                    Finding.of(
                        Ruling.rejected(Words.inputs(clean.inputs()) + ", " + fault), clean));
    return found != null;
  }

  private Optional<String> fault(Trace trace) {
    if (!trace.failures().isEmpty()) {
      return Optional.of("the run leads to " + Words.of(trace.failures().get(0)));
    }
    if (trace.ending() == Trace.Ending.CLAIM_BROKEN) {
      return trace.last().flatMap(plan::faultOf);
    }
    return Optional.empty();
  }
}
