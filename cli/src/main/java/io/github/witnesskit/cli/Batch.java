package io.github.witnesskit.cli;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Task;
import io.github.witnesskit.Witness;
import io.github.witnesskit.io.Failures;
import io.github.witnesskit.io.Parallel;
import io.github.witnesskit.io.Printable;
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
import org.jspecify.annotations.Nullable;

/** Validates many witnesses on all cores, and prints their verdicts in the order of the file. */
final class Batch {
  private static final String FAILED = "failed";
  private static final String ERASE_LINE = "\r\u001b[K";

  /** A task, kept compiled until its last witness is done. */
  private final class SharedTask {
    private int waiting;
    private @Nullable Validator validator;

    synchronized Validator take(BatchFile.Entry entry) throws InputException {
      Validator taken = validator == null ? validatorOf(entry) : validator;
      validator = --waiting == 0 ? null : taken;
      return taken;
    }
  }

  private final Function<Task, Replay> replays;
  private final Optional<Task.DataModel> dataModel;
  private final Terminal terminal;
  private final boolean showsProgress;
  private final Map<String, SharedTask> tasks = new HashMap<>();
  private final Map<String, Integer> counts = new HashMap<>();
  private final Map<Integer, String> unprinted = new HashMap<>();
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
          String result = validate(entries.get(index), shared.get(index));
          finish(index, entries.get(index).witness(), result, entries.size());
          return result;
        });
    terminal.out().println(summary());
    return count("rejected") + count(FAILED) > 0
        ? Command.FAILED
        : count("undecided") > 0 ? Command.UNDECIDED : Command.DONE;
  }

  private SharedTask share(BatchFile.Entry entry) {
    String key = entry.task().toAbsolutePath() + "\0" + entry.property().orElse("");
    SharedTask task = tasks.computeIfAbsent(key, unused -> new SharedTask());
    task.waiting++;
    return task;
  }

  private Validator validatorOf(BatchFile.Entry entry) throws InputException {
    TaskDefinition definition = TaskDefinition.read(entry.task());
    Optional<String> property = entry.property();
    List<Path> choices = property.isPresent() ? List.of() : definition.properties();
    Task.Builder task =
        property.isPresent()
            ? definition.task(property.get())
            : choices.size() == 1 ? definition.task() : definition.withoutProperty();
    if (definition.language() == Task.Language.C) {
      dataModel.ifPresent(task::dataModel);
    }
    return new Validator(replays.apply(task.build()), choices);
  }

  /** The outcome, a colon, and the reason. */
  private String validate(BatchFile.Entry entry, SharedTask task) {
    try {
      return task.take(entry).validate(Witness.read(entry.witness())).toString();
    } catch (InputException e) {
      String place = e.diagnostic().place().toString();
      return FAILED + ": " + (place.isEmpty() ? "" : place + ": ") + e.diagnostic().message();
    } catch (IOException e) {
      return FAILED + ": " + Failures.reason(e);
    } catch (RuntimeException e) {
      terminal.trace(e);
      return FAILED + ": internal error: " + e;
    }
  }

  private synchronized void finish(int index, Path witness, String result, int total) {
    String outcome = result.substring(0, result.indexOf(':'));
    counts.merge(outcome, 1, Integer::sum);
    boolean silent = terminal.isQuiet() && outcome.equals("confirmed");
    unprinted.put(index, silent ? "" : Printable.escape(witness + ": " + result));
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
    return count("confirmed")
        + " confirmed, "
        + count("rejected")
        + " rejected, "
        + count("undecided")
        + " undecided"
        + (count(FAILED) == 0 ? "" : ", " + count(FAILED) + " " + FAILED);
  }

  private int count(String outcome) {
    return counts.getOrDefault(outcome, 0);
  }
}
