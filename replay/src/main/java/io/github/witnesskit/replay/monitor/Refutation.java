package io.github.witnesskit.replay.monitor;

import io.github.witnesskit.Claim;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Proof;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import io.github.witnesskit.Witness;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Instrumentation;
import io.github.witnesskit.replay.run.Probe.Kind;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.replay.run.Tape;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.resolve.PlaceWords;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.SourceLine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Looks for a run that breaks a claim of one correctness witness, or its property. */
final class Refutation {
  private final Monitor monitor;
  private final Probes probes;
  private final Map<Check, String> claims = new LinkedHashMap<>();
  private final List<Check> updates = new ArrayList<>();
  private final Executable executable;
  private @Nullable Finding found;

  Refutation(Monitor monitor, Witness witness, Property property, Optional<DataModel> dataModel)
      throws Settled, IOException {
    this.monitor = monitor;
    Proof proof = witness.proof().orElseThrow();
    Resolver resolver = monitor.resolver();
    probes =
        new Probes(
            witness.metadata().language(),
            proof.predicates().stream()
                .map(Proof.PredicateDefinition::name)
                .collect(Collectors.toSet()));
    WitnessLines lines = new WitnessLines(resolver, witness.metadata());
    PlaceDemands places = new PlaceDemands(resolver, probes, witness);
    for (Claim written : proof.claims()) {
      Claim claim = written.at(lines.inTask(written.location()));
      SourceLine line = lines.of(claim.location());
      Construct place = resolver.constructOf(claim).orElse(null);
      if (place == null) {
        throw places.noPlace(claim.location(), line, PlaceWords.of(claim));
      }
      add(claim, place);
    }
    executable =
        monitor
            .program()
            .build(
                new Instrumentation(
                    Optional.of(property), dataModel, probes.all(), Optional.of(proof)));
  }

  Finding find() throws IOException {
    Set<String> ghosts =
        probes.all().stream().flatMap(probe -> probe.ghosts().stream()).collect(Collectors.toSet());
    // A ghost that misses an update would break claims that hold.
    boolean stale = !updates.stream().allMatch(this::isObservable);
    List<Check> checks =
        claims.keySet().stream()
            .filter(this::isObservable)
            .filter(
                check ->
                    !stale
                        || Collections.disjoint(
                            probes.of(check).conditions().get(check.condition()).names(), ghosts))
            .toList();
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
    return Finding.of(
        Ruling.undecided(
            "replay proves nothing, and "
                + Words.count(runs, "run")
                + " broke neither a claim nor the property"
                + (first.ending() == Trace.Ending.TIMED_OUT ? "; " + first.detail() : "")
                + (checks.size() == claims.size()
                    ? ""
                    : "; it cannot check " + Words.count(claims.size() - checks.size(), "claim"))),
        first);
  }

  private void add(Claim claim, Construct place) throws InputException {
    if (claim instanceof Claim.Invariant invariant) {
      add(
          invariant.expression(),
          invariant.type().isAtLoop() ? Kind.LOOP : Kind.BEFORE,
          place,
          claim);
    } else if (claim instanceof Claim.Contract contract) {
      if (contract.requires().isPresent()) {
        add(contract.requires().get(), Kind.REQUIRES, place, claim);
      }
      if (contract.ensures().isPresent()) {
        add(contract.ensures().get(), Kind.ENSURES, place, claim);
      }
    } else if (claim instanceof Claim.GhostUpdate update) {
      for (Claim.GhostUpdate.NewValue value : update.updates()) {
        updates.add(probes.update(value.variable(), value.expression(), place));
      }
    }
  }

  private void add(String expression, Kind kind, Construct place, Claim claim)
      throws InputException {
    claims.put(
        probes.that(expression, kind, place),
        Printable.excerpt(expression) + " is false at " + claim.location());
  }

  private boolean isObservable(Check check) {
    return check.whyUnobservable(executable.unobservable()) == null;
  }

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
    return trace.failures().isEmpty()
        ? trace.last().filter(check -> trace.ending() == Trace.Ending.CLAIM_BROKEN).map(claims::get)
        : Optional.of("the run leads to " + Words.of(trace.failures().get(0)));
  }
}
