package io.github.witnesskit.replay;

import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.io.RecordCaches;
import io.github.witnesskit.replay.monitor.PlainValues;
import io.github.witnesskit.replay.monitor.Recorder;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Tape;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * Runs of one program that share a process, for a fuzzer or a table of inputs. For one thread.
 *
 * <pre>{@code
 * try (QuickRuns runs = Replay.of(task).quickRuns()) {
 *   Recording recording = runs.run(List.of(Value.of(42)));
 * }
 * }</pre>
 *
 * <p>Each run has fresh static fields or globals, and one that crashes or never ends does not stop
 * the next. But a run can see the files of earlier ones, and in Java what they changed in the JDK.
 * Output is dropped, and C has fewer checks for undefined behaviour. Nor is the witness of a run
 * validated. So repeat a run that matters with {@link Replay#run}.
 */
public final class QuickRuns implements Closeable {
  private final Executable.Runs runs;
  private final Duration limit;
  private final Language language;
  private boolean closed;

  QuickRuns(Executable.Runs runs, Duration limit, Language language) {
    this.runs = runs;
    this.limit = limit;
    this.language = language;
  }

  /**
   * Like {@link Replay#run}.
   *
   * @throws IllegalStateException after {@link #close}
   */
  public Recording run(List<Value> values) throws IOException {
    if (closed) {
      throw new IllegalStateException("these runs are closed");
    }
    List<Value> given = PlainValues.in(language, values);
    return new Recording(
        new Recorder(Optional.empty()).record(runs.run(Tape.ofNondetCalls(given), limit), given));
  }

  /** Ends the process, and removes its files. */
  @Override
  public void close() throws IOException {
    closed = true;
    RecordCaches.clear();
    runs.close();
  }
}
