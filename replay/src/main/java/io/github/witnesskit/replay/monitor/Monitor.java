package io.github.witnesskit.replay.monitor;

import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Witness;
import io.github.witnesskit.replay.facts.Departure;
import io.github.witnesskit.replay.plan.Settled;
import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Buildable;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Instrumentation;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.replay.search.Effort;
import io.github.witnesskit.replay.search.Search;
import io.github.witnesskit.resolve.Resolver;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.LongConsumer;

/**
 * Runs a program along witnesses.
 *
 * @param budget for one run
 * @param search for trying values of open calls
 */
public record Monitor(Buildable program, Resolver resolver, Budget budget, Effort search) {
  /** A first run on zeros may never end, and must leave time to the search. */
  private static final Duration FIRST_RUN = Duration.ofSeconds(3);

  /** What cannot be read or compiled leaves the witness undecided. */
  public Finding validate(Witness witness, Property property, Optional<DataModel> dataModel)
      throws IOException {
    Ruling ruling;
    Optional<Departure> departure = Optional.empty();
    try {
      if (witness.proof().isPresent()) {
        return new Refutation(this, witness, property, dataModel).find();
      }
      return new Confirmation(this, witness, property, dataModel).find();
    } catch (Settled settled) {
      String reason = settled.reason();
      departure = settled.departure();
      ruling = settled.isRejection() ? Ruling.misfit(reason) : Ruling.undecided(reason);
    } catch (InputException e) {
      Diagnostic cause = e.diagnostic();
      ruling =
          Ruling.undecided(
              (cause.place().file().isEmpty() ? "" : cause.place() + ": ") + cause.message());
    }
    return new Finding(ruling, Optional.empty(), Optional.empty(), Progress.withoutRun(departure));
  }

  /** Lets a search try values, in a second build that reports what it needs. */
  void run(
      Search searching,
      Instrumentation request,
      Script script,
      Search.Wanted wanted,
      LongConsumer progress)
      throws IOException {
    try (Executable.Runs quick = program.build(request.forSearch()).start(script, budget)) {
      searching.find(quick, budget, wanted, progress);
    }
  }

  /** Whether a first run might have ended, had it got the whole time of a run. */
  boolean wasCutShort(Trace first) {
    return first.ending() == Trace.Ending.TIMED_OUT && !firstBudget().equals(budget);
  }

  Budget firstBudget() {
    return budget.within(FIRST_RUN);
  }

  boolean canSearch(Trace first) {
    return !search.isNone() && first.inputs().stream().anyMatch(input -> !input.given());
  }
}
