package io.github.witnesskit.replay.monitor;

import io.github.witnesskit.Property;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import io.github.witnesskit.Witness;
import io.github.witnesskit.replay.facts.Departure;
import io.github.witnesskit.replay.facts.UncheckedClaim;
import io.github.witnesskit.replay.plan.ProofPlan;
import io.github.witnesskit.replay.plan.ProofPlan.Clause;
import io.github.witnesskit.replay.plan.Settled;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Instrumentation;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.replay.run.Tape;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.replay.search.Search;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.text.Printable;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Looks for a run that breaks a claim of one correctness witness, or its property. */
final class Refutation {
  /** The reason is one line. The facts of a verdict have all unchecked claims. */
  private static final int MOST_NAMED = 20;

  private final Monitor monitor;
  private final ProofPlan plan;

  private final Instrumentation request;
  private final Executable executable;

  /** The clauses that no run checks, each with the cause. */
  private final Map<Clause, String> unchecked;

  /** The checks that threw in some run, each with the first cause. */
  private final Map<Check, String> faults = new HashMap<>();

  private @Nullable Trace refuting;

  Refutation(Monitor monitor, Witness witness, Property property, Optional<DataModel> dataModel)
      throws Settled, IOException {
    this.monitor = monitor;
    plan = new ProofPlan(witness, monitor.resolver());

    request =
        new Instrumentation(Optional.of(property), dataModel, plan.probes().all(), witness.proof());
    executable = monitor.program().build(request);
    unchecked = plan.unchecked(executable.unobservable());
  }

  Finding find() throws IOException {
    Trace first = runOnZeros();
    Script script = script();
    long runs = 1;
    if (!refutes(first) && monitor.canSearch(first)) {
      runs += search(script, first);
    }
    // Where inputs are open, the first run is only one of many, and many proved programs never end.
    if (refuting == null && !monitor.canSearch(first) && monitor.wasCutShort(first)) {
      first = executable.run(script, Tape.ZEROS, monitor.budget());
      refutes(first);
    }
    if (refuting != null) {
      return rejected(refuting);
    }
    String reason =
        "replay proves nothing, and "
            + Words.count(runs, "run")
            + " broke neither a claim nor the property";
    if (first.ending() == Trace.Ending.TIMED_OUT) {
      reason += "; " + first.detail();
    }
    return finding(Ruling.undecided(reason + uncheckedInWords()), first, Optional.empty());
  }

  /**
   * A claim that cuts a run short would hide all that follows, so the run is made again without it.
   */
  private Trace runOnZeros() throws IOException {
    while (true) {
      Trace run = executable.run(script(), Tape.ZEROS, monitor.firstBudget());
      List<Clause> cutting = run.ending() == Trace.Ending.CUT ? clausesAtEndOf(run) : List.of();
      if (cutting.isEmpty()) {
        return run;
      }
      cutting.forEach(clause -> unchecked.put(clause, run.detail()));
    }
  }

  private Script script() {
    List<Check> checks =
        plan.planned().entrySet().stream()
            .filter(clause -> !unchecked.containsKey(clause.getKey()))
            .map(Map.Entry::getValue)
            .distinct()
            .toList();
    return new Script(Script.FREE.segments(), checks, List.of());
  }

  /** Tries values for the open inputs, and returns the number of runs. */
  private long search(Script script, Trace first) throws IOException {
    List<Value> near =
        script.claims().stream()
            .flatMap(check -> plan.probes().constants(check).stream())
            .distinct()
            .toList();
    Search search = new Search(first, monitor.search(), passed -> near.stream());
    Search.Wanted refuted =
        (tape, trace) ->
            breaksProof(trace) && refutes(executable.run(script, tape, monitor.budget()));
    monitor.run(search, request, script, refuted, runs -> {});
    return search.runs();
  }

  /** Takes in a run in a clean process, and says whether the witness is refuted. */
  private boolean refutes(Trace clean) {
    if (breaksProof(clean)) {
      refuting = clean;
    }
    return refuting != null;
  }

  /** Also keeps the claims that threw in the run. */
  private boolean breaksProof(Trace run) {
    run.observed().faults().forEach(faults::putIfAbsent);
    return !run.failures().isEmpty() || falseClause(run).isPresent();
  }

  private Optional<Clause> falseClause(Trace run) {
    if (run.ending() != Trace.Ending.CLAIM_BROKEN) {
      return Optional.empty();
    }
    return clausesAtEndOf(run).stream().findFirst();
  }

  /** The clauses that are still checked, and whose check has ended a run. */
  private List<Clause> clausesAtEndOf(Trace run) {
    return plan.planned().entrySet().stream()
        .filter(clause -> run.last().equals(Optional.of(clause.getValue())))
        .map(Map.Entry::getKey)
        .filter(clause -> !unchecked.containsKey(clause))
        .toList();
  }

  private Finding rejected(Trace run) {
    String inputs = Words.inputs(run.inputs());
    if (!run.failures().isEmpty()) {
      String reason = inputs + ", the run leads to " + Words.of(run.failures().get(0));
      return finding(Ruling.rejected(reason + uncheckedInWords()), run, Optional.empty());
    }
    Clause clause = falseClause(run).orElseThrow();
    Map<String, Value> values = run.observed().variables();
    String reason =
        "%s, %s is false at %s%s"
            .formatted(
                inputs,
                Printable.excerpt(clause.expression()),
                clause.location(),
                Words.variables(values));
    Departure departure =
        new Departure(
            Departure.Kind.FALSE_CLAIM,
            clause.index(),
            Optional.of(clause.expression()),
            Optional.empty(),
            values);
    return finding(Ruling.rejected(reason + uncheckedInWords()), run, Optional.of(departure));
  }

  private Finding finding(Ruling ruling, Trace run, Optional<Departure> departure) {
    Optional<SourceLine> stop = run.last().map(check -> plan.probes().of(check).line());
    List<UncheckedClaim> claims = List.copyOf(uncheckedClaims().values());
    return Finding.of(ruling, run).with(new Progress(0, List.of(), stop, departure, claims));
  }

  /** In the order of the proof. */
  private Map<Clause, UncheckedClaim> uncheckedClaims() {
    Map<Clause, UncheckedClaim> claims =
        new TreeMap<>(Comparator.comparingInt(Clause::index).thenComparing(Clause::moment));
    plan.planned()
        .forEach(
            (clause, check) -> {
              String fault = faults.get(check);
              if (fault != null) {
                claims.put(clause, fact(UncheckedClaim.Kind.THREW, clause, fault));
              }
            });
    unchecked.forEach(
        (clause, cause) ->
            claims.put(clause, fact(UncheckedClaim.Kind.NOT_CHECKED, clause, cause)));
    return claims;
  }

  private static UncheckedClaim fact(UncheckedClaim.Kind kind, Clause clause, String cause) {
    return new UncheckedClaim(kind, clause.index(), clause.expression(), Printable.escape(cause));
  }

  /** Such as "; replay cannot check a[i] == 0 at a.c:5:3: it has undefined behaviour". */
  private String uncheckedInWords() {
    Map<Clause, UncheckedClaim> claims = uncheckedClaims();
    String named =
        claims.entrySet().stream()
            .limit(MOST_NAMED)
            .map(
                each ->
                    "; replay cannot check %s at %s: %s"
                        .formatted(
                            Printable.excerpt(each.getKey().expression()),
                            each.getKey().location(),
                            each.getValue().cause()))
            .collect(Collectors.joining());
    if (claims.size() <= MOST_NAMED) {
      return named;
    }
    return named + "; nor " + Words.count(claims.size() - MOST_NAMED, "more claim");
  }
}
