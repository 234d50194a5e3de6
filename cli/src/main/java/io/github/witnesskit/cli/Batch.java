package io.github.witnesskit.cli;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Task;
import io.github.witnesskit.Witness;
import io.github.witnesskit.io.Failures;
import io.github.witnesskit.io.Parallel;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.replay.Replay;
import io.github.witnesskit.replay.Verdict;
import io.github.witnesskit.replay.Verdict.Outcome;
import io.github.witnesskit.yaml.TaskDefinition;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Validates many witnesses on all cores, and prints their verdicts in the order of the file. */
final class Batch {
  private static final String ERASE_LINE = "\r\u001b[K";

  /** What is printed for a witness. It has no outcome if it could not be validated. */
  private record BatchResult(Optional<Outcome> outcome, String text) {
    static BatchResult failed(String reason) {
      return new BatchResult(Optional.empty(), "failed: " + reason);
    }
  }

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
  private final boolean showsProgress;
  private final Map<Path, SharedTask> tasks = new HashMap<>();
  private final Map<Outcome, Integer> counts = new EnumMap<>(Outcome.class);
  private final Map<Integer, String> unprinted = new HashMap<>();
  private int failures;
  private int printed;

  /** A data model overrides that of each C task. */
  Batch(Function<Task, Replay> replays, Optional<Task.DataModel> dataModel, Terminal terminal) {
    this.dataModel = dataModel;
    this.replays = replays;
    this.terminal = terminal;
    showsProgress = terminal.isInteractive() && !terminal.isQuiet();
  }

  /** Returns the exit status of the worst verdict. */
  int run(List<BatchFile.Entry> entries) {
    List<SharedTask> shared = entries.stream().map(this::share).toList();
    showProgress(entries.size());
    Parallel.map(
        IntStream.range(0, entries.size()).boxed().toList(),
        Runtime.getRuntime().availableProcessors(),
        index -> {
          BatchResult result = validate(entries.get(index), shared.get(index));
          finish(index, entries.get(index).witness(), result, entries.size());
          return result;
        });
    terminal.out().println(summary());
    return count(Outcome.REJECTED) + failures > 0
        ? Command.FAILED
        : count(Outcome.UNDECIDED) > 0 ? Command.UNDECIDED : Command.DONE;
  }

  private SharedTask share(BatchFile.Entry entry) {
    SharedTask task =
        tasks.computeIfAbsent(entry.task().toAbsolutePath(), unused -> new SharedTask());
    task.waiting++;
    return task;
  }

  private Task taskOf(BatchFile.Entry entry, Witness witness) throws InputException {
    TaskDefinition definition = TaskDefinition.read(entry.task());
    Optional<String> property = entry.property();
    Task.Builder task =
        property.isPresent() ? definition.task(property.get()) : definition.taskFor(witness);
    if (definition.language() == Task.Language.C) {
      dataModel.ifPresent(task::dataModel);
    }
    return task.build();
  }

  private BatchResult validate(BatchFile.Entry entry, SharedTask shared) {
    try {
      Witness witness = Witness.read(entry.witness());
      Verdict verdict = shared.replay(taskOf(entry, witness)).validate(witness);
      return new BatchResult(Optional.of(verdict.outcome()), verdict.toString());
    } catch (InputException e) {
      String place = e.diagnostic().place().toString();
      return BatchResult.failed((place.isEmpty() ? "" : place + ": ") + e.diagnostic().message());
    } catch (IOException e) {
      return BatchResult.failed(Failures.reason(e));
    } catch (RuntimeException e) {
      terminal.trace(e);
      return BatchResult.failed("internal error: " + e);
    } finally {
      shared.release();
    }
  }

  private synchronized void finish(int index, Path witness, BatchResult result, int total) {
    result
        .outcome()
        .ifPresentOrElse(outcome -> counts.merge(outcome, 1, Integer::sum), () -> failures++);
    boolean silent = terminal.isQuiet() && result.outcome().equals(Optional.of(Outcome.CONFIRMED));
    unprinted.put(index, silent ? "" : Printable.escape(witness + ": " + result.text()));
    if (showsProgress) {
      terminal.err().print(ERASE_LINE);
      terminal.err().flush();
    }
    for (String line; (line = unprinted.remove(printed)) != null; printed++) {
      if (!line.isEmpty()) {
        terminal.out().println(line);
      }
    }
    terminal.flush();
    showProgress(total);
  }

  private void showProgress(int total) {
    int done = printed + unprinted.size();
    if (showsProgress && done < total) {
      terminal.err().print(done + "/" + total + ": " + summary());
      terminal.err().flush();
    }
  }

  private String summary() {
    return count(Outcome.CONFIRMED)
        + " confirmed, "
        + count(Outcome.REJECTED)
        + " rejected, "
        + count(Outcome.UNDECIDED)
        + " undecided"
        + (failures == 0 ? "" : ", " + failures + " failed");
  }

  private int count(Outcome outcome) {
    return counts.getOrDefault(outcome, 0);
  }
}
