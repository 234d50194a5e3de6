package io.github.witnesskit.replay.monitor;

import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Instrumentation;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Tape;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.replay.search.Search;
import io.github.witnesskit.source.SourceLine;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks for any violation whose witness is confirmed, with no witness to start from. */
public final class Discovery {
  /** Validates the witness of a run, as {@link Recheck} does. */
  public interface Validation {
    Recorded of(Recorded run) throws IOException;
  }

  /** A place whose witness was refused so often is given up, as each try costs a build. */
  private static final int MOST_REFUSALS = 2;

  private final Monitor monitor;
  private final Instrumentation request;
  private final Executable executable;
  private final Validation validation;
  private final Map<Optional<SourceLine>, Integer> refusals = new HashMap<>();
  private long runs = 1;
  private String remark = "";
  private @Nullable Recorded found;

  /** Takes the request for a build without probes. */
  public Discovery(Monitor monitor, Instrumentation request, Validation validation)
      throws IOException {
    this.monitor = monitor;
    this.request = request;
    this.validation = validation;
    executable = monitor.program().build(request);
  }

  /**
   * A run whose witness is confirmed.
   *
   * @param progress gets the number of runs so far, a few times a second
   */
  public Optional<Recorded> find(LongConsumer progress) throws IOException {
    progress.accept(0);
    Trace first = executable.run(Script.FREE, Tape.ZEROS, monitor.firstBudget());
    if (!monitor.canSearch(first) && monitor.wasCutShort(first)) {
      first = executable.run(Script.FREE, Tape.ZEROS, monitor.budget());
    }
    if (!monitor.canSearch(first)) {
      remark = "; " + first.detail();
    }
    if (!settles(first) && monitor.canSearch(first)) {
      search(first, progress);
    }
    return Optional.ofNullable(found);
  }

  /** Such as "4120 runs found no violation". */
  public String whyNone() {
    String wanted = refusals.isEmpty() ? "violation" : "violation with a confirmed witness";
    return Words.count(runs, "run") + " found no " + wanted + remark;
  }

  private void search(Trace first, LongConsumer progress) throws IOException {
    Search search = new Search(first, monitor.search(), passed -> Stream.empty());
    Search.Wanted violates =
        (tape, trace) ->
            isWorthRepeating(trace) && settles(executable.run(Script.FREE, tape, monitor.budget()));
    monitor.run(search, request, Script.FREE, violates, progress);
    runs += search.runs();
  }

  private boolean isWorthRepeating(Trace run) {
    return run.failures().stream()
        .anyMatch(failure -> refusals.getOrDefault(failure.at(), 0) < MOST_REFUSALS);
  }

  /** Takes in a clean run, and says whether its witness is confirmed. */
  private boolean settles(Trace clean) throws IOException {
    Trace.Failure failure = Recorder.chosen(clean).orElse(null);
    if (failure == null) {
      return false;
    }
    Recorded recorded = validation.of(new Recorder(Optional.empty()).record(clean, failure));
    for (Diagnostic objection : recorded.run().diagnostics()) {
      if (objection.severity() == Severity.ERROR) {
        clean.failures().forEach(each -> refusals.merge(each.at(), 1, Integer::sum));
        remark = "; after " + Words.of(failure) + ": " + objection.message();
        return false;
      }
    }
    found = recorded;
    return true;
  }
}
