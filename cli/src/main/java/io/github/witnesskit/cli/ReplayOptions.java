package io.github.witnesskit.cli;

import io.github.witnesskit.Code;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.replay.Recording;
import io.github.witnesskit.replay.Replay;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Stream;

/** The options of every command that runs a program. */
final class ReplayOptions {
  private final Option<Double> timeout;
  private final Option<Integer> memory;
  private final Option<Boolean> network;

  private final Option<Double> search;
  private final Option<Integer> searchRuns;
  private final Option<Path> includes;
  private final Option<String> classPath;

  ReplayOptions(CommandSyntax syntax) {
    search =
        syntax.option(
            Double.class,
            "--search",
            "SECONDS",
            "The time for trying values of open calls; 0 for none. Default: 5.");
    searchRuns =
        syntax.option(
            Integer.class,
            "--search-runs",
            "N",
            "A number of runs for the search, in place of a time.");
    includes =
        syntax.option(
            Path.class, "-I", "DIR", "For C: another directory of headers. Repeat it for more.");
    classPath =
        syntax.option(
            String.class,
            "--class-path",
            "PATHS",
            "For Java: directories and jars, as for java, with the libraries of a run. In events, also the task's classes, for offsets.");
    timeout =
        syntax.option(Double.class, "--timeout", "SECONDS", "The time for one run. Default: 60.");
    memory =
        syntax.option(Integer.class, "--memory", "MB", "The memory for one run. Default: 1024.");
    network = syntax.flag("--allow-network", "Let the program reach the network.");
  }

  /** Refuses these options without the flag that makes a command run the program. */
  void require(Option<Boolean> flag) {
    if (!flag.isGiven()
        && (timeout.isGiven() || memory.isGiven() || search.isGiven() || includes.isGiven())) {
      throw new UsageException("--timeout, --memory, --search and -I need --replay");
    }
    if (!flag.isGiven() && searchRuns.isGiven()) {
      throw new UsageException("--search-runs needs --replay");
    }
    if (!flag.isGiven() && network.isGiven()) {
      throw new UsageException("--allow-network needs --replay");
    }
  }

  /** The entries of {@code --class-path}, as they were given. */
  List<Path> classPath() {
    return classPath.values().stream()
        .flatMap(paths -> Stream.of(paths.split(File.pathSeparator, -1)))
        .map(Path::of)
        .toList();
  }

  /** Checks the options. For a Java task, the compiler loads while the command goes on. */
  Function<Task, Replay> resolve() {
    Optional<Duration> time =
        positive(timeout).map(seconds -> Duration.ofMillis((long) Math.ceil(seconds * 1000)));
    Optional<Integer> megabytes = positive(memory);
    Optional<Duration> searchTime = duration(search);
    Optional<Integer> runs = positive(searchRuns);
    if (search.isGiven() && searchRuns.isGiven()) {
      throw new UsageException("give --search or --search-runs, not both");
    }
    AtomicBoolean loading = new AtomicBoolean();
    return task -> {
      if (task.language() == Language.JAVA && !loading.getAndSet(true)) {
        Thread loader = new Thread(Replay::warmUp, "witnesskit compiler");
        loader.setDaemon(true);
        loader.start();
      }
      Replay replay =
          Replay.of(task).withClassPath(classPath().stream().map(task::resolve).toList());
      for (Path directory : includes.values()) {
        replay = replay.withIncludeDirectory(directory);
      }
      if (network.isGiven()) {
        replay = replay.allowingNetwork();
      }
      replay = searchTime.map(replay::withSearch).orElse(replay);
      replay = runs.map(replay::withSearchRuns).orElse(replay);
      replay = time.map(replay::withTimeLimit).orElse(replay);
      return megabytes.map(replay::withMemoryLimit).orElse(replay);
    };
  }

  /** A number of seconds, which may be 0. */
  static Optional<Duration> duration(Option<Double> option) {
    if (!option.values().stream().allMatch(seconds -> seconds >= 0 && seconds < 1e9)) {
      throw option.wrong("must be a number of seconds, or 0");
    }
    return option.value().map(seconds -> Duration.ofMillis((long) Math.ceil(seconds * 1000)));
  }

  private static <T extends Number> Optional<T> positive(Option<T> option) {
    if (!option.values().stream().allMatch(number -> number.doubleValue() > 0)) {
      throw option.wrong("must be a positive number");
    }
    return option.value();
  }

  /** A new witness is for the property and data model that the old one is replayed with. */
  static Task.Builder completed(Task.Builder task, Metadata old) throws InputException {
    Task given = task.build();
    if (given.property().isEmpty()) {
      old.property().ifPresent(task::property);
    }
    if (given.language() == Language.C && given.dataModel().isEmpty()) {
      old.dataModel().ifPresent(task::dataModel);
    }
    return task;
  }

  /** Writes the witness of a run, or says why there is none. Returns the exit status. */
  static int write(
      Recording recording, Task.Builder task, OutputOptions.Output out, Terminal terminal) {
    if (recording.counterexample().isEmpty()) {
      terminal.report(
          new Diagnostic(
              Severity.ERROR,
              Code.NO_VIOLATION,
              Place.NONE,
              "there is no witness, as " + recording.ending()));
      return Command.FAILED;
    }
    Counterexample run = recording.orElseThrow();
    if (run.diagnostics().stream().anyMatch(found -> found.kind() == Code.UNCONFIRMED)) {
      run.diagnostics().forEach(terminal::report);
      return Command.FAILED;
    }
    return out.write(task, run, terminal);
  }
}
