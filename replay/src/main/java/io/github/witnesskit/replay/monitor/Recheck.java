package io.github.witnesskit.replay.monitor;

import io.github.witnesskit.Code;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Property;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Witness;
import io.github.witnesskit.io.Diagnostics;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * Validates the witness that a recorded run yields. That the run violated the property is not
 * enough: its witness may lack an input, or name a line whose leftmost call is another.
 */
public final class Recheck {
  private final Monitor monitor;
  private final Metadata metadata;
  private final Property property;

  /** Takes metadata that has a property, and for C a data model. */
  public Recheck(Monitor monitor, Metadata metadata) {
    this.monitor = monitor;
    this.metadata = metadata;
    property = metadata.property().orElseThrow();
  }

  /** The run in a form whose witness is confirmed, or else with the error {@code unconfirmed}. */
  public Recorded of(Recorded recorded) throws IOException {
    Counterexample run = recorded.run();
    Optional<String> objection = objectionTo(run);
    if (objection.isEmpty()) {
      return recorded;
    }
    Optional<Counterexample> restated =
        new IndirectInputs(monitor, metadata).atOuterCalls(recorded);
    if (restated.isPresent() && objectionTo(restated.get()).isEmpty()) {
      return recorded.as(restated.get());
    }
    Diagnostics diagnostics = new Diagnostics(run.diagnostics());
    diagnostics.error(
        Code.UNCONFIRMED,
        Place.NONE,
        "the run violates the property, but replay does not confirm its witness: "
            + objection.get());
    return recorded.as(
        new Counterexample(run.events(), run.violation(), run.producer(), diagnostics.list()));
  }

  /** Why the witness of a run is not confirmed. */
  private Optional<String> objectionTo(Counterexample run) throws IOException {
    // Writing the witness reports these again.
    Diagnostics ofPlaces = new Diagnostics();
    List<Waypoint> waypoints = monitor.resolver().waypoints(run, List.of(), ofPlaces);
    Ruling ruling =
        monitor.validate(new Witness(metadata, waypoints), property, metadata.dataModel()).ruling();
    if (ruling.answer() == Ruling.Answer.CONFIRMED) {
      return Optional.empty();
    }
    return ofPlaces.list().stream()
        .filter(found -> found.severity() == Severity.ERROR)
        .map(Diagnostic::message)
        .findFirst()
        .or(() -> Optional.of(ruling.reason()));
  }
}
