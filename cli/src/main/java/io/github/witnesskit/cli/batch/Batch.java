package io.github.witnesskit.cli.batch;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Task;
import io.github.witnesskit.Witness;
import io.github.witnesskit.cli.flags.Flags;
import io.github.witnesskit.io.Parallel;
import io.github.witnesskit.io.Shutdown;
import io.github.witnesskit.replay.Replay;
import io.github.witnesskit.replay.Verdict;
import io.github.witnesskit.text.FileErrors;
import io.github.witnesskit.yaml.TaskDefinition;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Validates many witnesses on all cores. Each {@link BatchJob} becomes a {@link BatchRow}, which
 * goes to the {@link BatchReport}. A job that fails does not stop the others. A signal does, and a
 * job that it has cut short gets no row.
 */
public final class Batch {
  /** A task definition, kept compiled for each property until its last witness is done. */
  private final class SharedTask {
    private final Map<Optional<Path>, Replay> byProperty = new HashMap<>();
    private int waiting;

    synchronized Replay replay(Task task) {
      return byProperty.computeIfAbsent(task.propertyFile(), unused -> replays.apply(task));
    }

    synchronized void release() {
      if (--waiting == 0) {
        byProperty.clear();
      }
    }
  }

  private final Function<Task, Replay> replays;
  private final Optional<Task.DataModel> dataModel;
  private final Consumer<Throwable> internalErrors;
  private final Map<Optional<Path>, SharedTask> tasks = new HashMap<>();

  /**
   * Prepares a batch.
   *
   * @param dataModel overrides that of each C task
   * @param internalErrors gets each exception that is no fault of an input
   */
  public Batch(
      Function<Task, Replay> replays,
      Optional<Task.DataModel> dataModel,
      Consumer<Throwable> internalErrors) {
    this.dataModel = dataModel;
    this.replays = replays;
    this.internalErrors = internalErrors;
  }

  /** Runs one job or more, and returns the worst outcome. */
  public Verdict.Outcome run(List<BatchJob> jobs, BatchReport report) throws IOException {
    List<SharedTask> shared = jobs.stream().map(this::share).toList();
    report.begin(jobs.size());
    Parallel.map(
        IntStream.range(0, jobs.size()).boxed().toList(),
        Runtime.getRuntime().availableProcessors(),
        index -> {
          run(index, jobs.get(index), shared.get(index), report);
          return index;
        });
    return report.end();
  }

  private void run(int index, BatchJob job, SharedTask shared, BatchReport report) {
    if (Shutdown.hasBegun()) {
      return;
    }
    BatchRow row = row(job, shared);
    if (!Shutdown.hasBegun()) {
      report.add(index, row);
    }
  }

  private SharedTask share(BatchJob job) {
    SharedTask task =
        tasks.computeIfAbsent(
            job.definitionFile().map(Path::toAbsolutePath), unused -> new SharedTask());
    task.waiting++;
    return task;
  }

  private BatchRow row(BatchJob job, SharedTask shared) {
    BatchRow row = new BatchRow(job);
    try {
      validate(job, shared, row);
    } catch (InputException e) {
      String place = e.diagnostic().place().toString();
      row.fail((place.isEmpty() ? "" : place + ": ") + Flags.in(e.diagnostic().message()));
    } catch (IOException e) {
      row.fail(FileErrors.reason(e));
    } catch (RuntimeException e) {
      internalErrors.accept(e);
      row.fail("internal error: " + e);
    } finally {
      shared.release();
    }
    return row;
  }

  private void validate(BatchJob job, SharedTask shared, BatchRow row) throws IOException {
    TaskDefinition definition = job.definition();
    row.expect(definition, job.propertyFile(definition));
    if (job.hasWitness()) {
      Witness witness = Witness.read(job.name());
      Task.Builder builder = job.task(definition, witness);
      if (definition.language() == Task.Language.C) {
        dataModel.ifPresent(builder::dataModel);
      }
      Task task = builder.build();
      row.expect(definition, task.propertyFile());
      row.judge(witness, shared.replay(task).validate(witness));
    }
  }
}
