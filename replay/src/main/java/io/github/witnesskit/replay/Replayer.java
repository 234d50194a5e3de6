package io.github.witnesskit.replay;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Witness;
import io.github.witnesskit.replay.monitor.Discovery;
import io.github.witnesskit.replay.monitor.Finding;
import io.github.witnesskit.replay.monitor.Monitor;
import io.github.witnesskit.replay.monitor.PlainValues;
import io.github.witnesskit.replay.monitor.Recheck;
import io.github.witnesskit.replay.monitor.Recorded;
import io.github.witnesskit.replay.monitor.Recorder;
import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Instrumentation;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Tape;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.replay.search.Effort;
import io.github.witnesskit.write.TaskMetadata;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Runs a task's program within the limits of one {@link Replay}. Safe for several threads. */
final class Replayer {
  static final Effort DEFAULT_SEARCH = Effort.of(Duration.ofSeconds(5));

  final Prepared prepared;
  final Budget budget;
  final Effort search;

  private final Task task;
  private volatile Map.@Nullable Entry<Witness, Finding> latest;

  Replayer(Prepared prepared, Budget budget, Effort search) {
    this.prepared = prepared;
    this.budget = budget;
    this.search = search;
    task = prepared.task;
  }

  Finding find(Witness witness) throws IOException {
    Metadata metadata = completed(witness.metadata());
    Property property =
        metadata
            .property()
            .orElseThrow(
                () ->
                    new InputException(
                        Code.NO_PROPERTY,
                        Place.NONE,
                        "neither the task nor the witness names a property"));
    Finding finding =
        new Monitor(prepared.program(), prepared.resolver().with(metadata), budget, search)
            .validate(witness, property, metadata.dataModel());
    latest = Map.entry(witness, finding);
    return finding;
  }

  /** Like {@link #find}, but does not repeat the latest search. */
  Finding recall(Witness witness) throws IOException {
    Map.Entry<Witness, Finding> known = latest;
    if (known != null && known.getKey().equals(witness)) {
      return known.getValue();
    }
    return find(witness);
  }

  /** The values of the run that matches a witness, or else those that it states. */
  List<Value> values(Witness witness) throws IOException {
    Metadata metadata = completed(witness.metadata());
    Finding finding = recall(witness);
    if (finding.match().isPresent()) {
      return new Recorder(Optional.empty()).record(finding).orElseThrow().values();
    }
    return PlainValues.of(witness, prepared.resolver().with(metadata));
  }

  /**
   * A run that violated the property, once its witness is validated. The search has its usual time,
   * as it has for whoever validates that witness later.
   */
  Recorded rechecked(Recorded recorded, Metadata metadata) throws IOException {
    Trace.Failure failure = recorded.failure().orElse(null);
    boolean hasError =
        recorded.run().diagnostics().stream().anyMatch(found -> found.severity() == Severity.ERROR);
    if (failure == null || hasError) {
      return recorded;
    }
    Metadata complete =
        metadata.toBuilder()
            .property(metadata.property().orElseGet(() -> javaProperty(failure)))
            .build();
    Monitor monitor =
        new Monitor(prepared.program(), prepared.resolver().with(complete), budget, DEFAULT_SEARCH);
    return new Recheck(monitor, complete).of(recorded);
  }

  /** Only a Java task can do without a property. */
  private static Property javaProperty(Trace.Failure failure) {
    boolean isAssertion = failure.violated() == Property.Kind.VALID_ASSERT;
    return isAssertion ? Property.VALID_ASSERT : Property.NO_RUNTIME_EXCEPTION;
  }

  /** One run on plain values, in a clean process. */
  Trace feed(List<Value> values, Metadata metadata) throws IOException {
    return plain(metadata).run(Script.FREE, Tape.ofNondetCalls(values), budget);
  }

  /** The program without probes. */
  Executable plain(Metadata metadata) throws IOException {
    Instrumentation request = withoutProbes(metadata);
    return prepared.program().build(request);
  }

  /** Looks for any violation. */
  Recording discover(LongConsumer progress) throws IOException {
    Metadata metadata = ownMetadata();
    Instrumentation request = withoutProbes(metadata);
    Monitor monitor =
        new Monitor(prepared.program(), prepared.resolver().with(metadata), budget, search);
    Discovery discovery = new Discovery(monitor, request, run -> rechecked(run, metadata));
    return discovery
        .find(progress)
        .map(Recording::new)
        .orElseGet(() -> new Recording(discovery.whyNone()));
  }

  private Instrumentation withoutProbes(Metadata metadata) throws InputException {
    if (task.language() == Language.C && metadata.property().isEmpty()) {
      throw new InputException(Code.NO_PROPERTY, Place.NONE, "a C task needs its property");
    }
    return new Instrumentation(
        metadata.property(), metadata.dataModel(), List.of(), Optional.empty());
  }

  /** The task's property and data model. */
  Metadata ownMetadata() throws InputException {
    return completed(Metadata.builder(task.language()).build());
  }

  /** A witness's metadata, with the task's property and data model in place of its own. */
  Metadata completed(Metadata known) throws InputException {
    Metadata metadata = TaskMetadata.overlaid(known, task);
    TaskMetadata.requireDataModel(metadata);
    return metadata;
  }
}
