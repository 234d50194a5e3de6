package io.github.witnesskit.replay.run;

import io.github.witnesskit.Proof;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task.DataModel;
import java.util.List;
import java.util.Optional;

/**
 * What a build must observe, besides each nondet call and each violation.
 *
 * @param property empty only for Java, where a violation of either property then counts
 * @param dataModel present for C
 * @param probes a script names each by its index
 * @param proof declares the ghosts and predicates that conditions may use
 */
public record Instrumentation(
    Optional<Property> property,
    Optional<DataModel> dataModel,
    List<Probe> probes,
    Optional<Proof> proof,
    Purpose purpose) {

  /** What a build is for. */
  public enum Purpose {
    /** Runs that decide. It has no code for {@link Feedback}, and so costs nothing for it. */
    CHECK,
    /**
     * The search, which asks for this second build only when a first run has not decided. It calls
     * only {@link Executable#start}, with a script that fits the first build, so a runtime may make
     * fewer checks here. Its runs report {@link Feedback}, and are bounded by steps.
     */
    SEARCH
  }

  /** A request for runs that decide. */
  public Instrumentation(
      Optional<Property> property,
      Optional<DataModel> dataModel,
      List<Probe> probes,
      Optional<Proof> proof) {
    this(property, dataModel, probes, proof, Purpose.CHECK);
  }

  /** The same probes, in a build for the search. */
  public Instrumentation forSearch() {
    return new Instrumentation(property, dataModel, probes, proof, Purpose.SEARCH);
  }
}
