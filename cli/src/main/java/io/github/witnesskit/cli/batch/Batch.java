package io.github.witnesskit.cli;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Task;
import io.github.witnesskit.Witness;
import io.github.witnesskit.io.Failures;
import io.github.witnesskit.io.Parallel;
import io.github.witnesskit.replay.Replay;
import io.github.witnesskit.yaml.TaskDefinition;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Validates many witnesses on all cores. */
final class Batch {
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
  private final Terminal terminal;
  private final Map<Optional<Path>, SharedTask> tasks = new HashMap<>();

  /** A data model overrides that of each C task. */
  Batch(Function<Task, Replay> replays, Optional<Task.DataModel> dataModel, Terminal terminal) {
    this.dataModel = dataModel;
    this.replays = replays;
    this.terminal = terminal;
  }

  /** Returns the exit status. */
  int run(List<BatchJob> jobs, BatchPrinter printer) {
    List<SharedTask> shared = jobs.stream().map(this::share).toList();
    printer.begin();
    Parallel.map(
        IntStream.range(0, jobs.size()).boxed().toList(),
        Runtime.getRuntime().availableProcessors(),
        index -> {
          printer.add(index, row(jobs.get(index), shared.get(index)));
          return index;
        });
    return printer.end();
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
      row.fail((place.isEmpty() ? "" : place + ": ") + e.diagnostic().message());
    } catch (IOException e) {
      row.fail(Failures.reason(e));
    } catch (RuntimeException e) {
      terminal.trace(e);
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
