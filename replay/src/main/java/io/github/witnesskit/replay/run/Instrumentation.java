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
    Optional<Proof> proof) {}
