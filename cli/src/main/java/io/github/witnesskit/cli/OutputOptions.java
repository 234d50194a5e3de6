package io.github.witnesskit.cli;

import io.github.witnesskit.Code;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.Evidence;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Invariants;
import io.github.witnesskit.Producer;
import io.github.witnesskit.Report;
import io.github.witnesskit.ReportedProof;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Witness;
import io.github.witnesskit.WitnessFormat;
import io.github.witnesskit.Witnesses;
import io.github.witnesskit.graphml.GraphmlFormat;
import io.github.witnesskit.io.AtomicFile;
import io.github.witnesskit.io.SideThread;
import io.github.witnesskit.resolve.Rehearsal;
import io.github.witnesskit.yaml.YamlFormat;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The options of every command that writes a witness, and the writing itself. */
final class OutputOptions {
  /** What to write. */
  enum Formats {
    YAML,
    GRAPHML,
    BOTH
  }

  private final Option<Path> directory;
  private final Option<Formats> format;
  private final Option<YamlFormat.Version> yamlVersion;
  private final Option<String> producerName;
  private final Option<String> producerVersion;
  private final Option<Boolean> strict;

  OutputOptions(CommandSyntax syntax) {
    this(
        syntax,
        syntax.option(
            Formats.class,
            "--format",
            "yaml|graphml|both",
            "What to write. Default: YAML, and GraphML if it can express the witness."));
  }

  /** For a command that has its own option for the format. */
  OutputOptions(CommandSyntax syntax, Option<Formats> format) {
    this.format = format;
    yamlVersion =
        syntax.option(
            YamlFormat.Version.class,
            "--yaml-version",
            "V",
            "2.0 to 2.4. Default: 2.4 for Java; for C, the lowest from 2.1 that will do.");
    directory =
        syntax.option(
            Path.class,
            "--out-dir",
            "DIR",
            "Where witness.yml and witness.graphml go. Default: .",
            "--out");
    producerName = syntax.option(String.class, "--producer-name", "NAME", "The verifier's name.");
    producerVersion =
        syntax.option(String.class, "--producer-version", "V", "The verifier's version.");
    strict = syntax.flag("--strict", "Exit with 1 on a warning too.");
  }

  /**
   * Checks the options, before any input is read.
   *
   * @param input the file that the command reads, which must survive it like the task's own
   */
  Output resolve(Path defaultDirectory, Option<Path> input, TaskOptions task)
      throws InputException {
    return resolve(defaultDirectory, input.value(), task);
  }

  /** For a command that reads only its task. */
  Output resolve(TaskOptions task) throws InputException {
    return resolve(Path.of(""), Optional.empty(), task);
  }

  private Output resolve(Path defaultDirectory, Optional<Path> input, TaskOptions task)
      throws InputException {
    List<Path> inputs =
        Stream.of(input, task.definitionFile(), task.propertyFile())
            .flatMap(Optional::stream)
            .toList();
    Formats chosen = format.value().orElse(Formats.BOTH);
    Optional<YamlFormat.Version> version = yamlVersion.value();
    WitnessFormat yaml = version.map(YamlFormat::new).orElseGet(YamlFormat::new);
    List<WitnessFormat> formats =
        switch (chosen) {
          case YAML -> List.of(yaml);
          case GRAPHML -> List.of(new GraphmlFormat());
          case BOTH ->
              List.of(
                  yaml,
                  format.value().isPresent()
                      ? new GraphmlFormat()
                      : new GraphmlFormat().optional());
        };
    Output output = new Output(directory.value().orElse(defaultDirectory), formats);
    for (WitnessFormat each : formats) {
      Path file = output.directory.resolve(each.fileName());
      if (AtomicFile.isOneOf(file, inputs)) {
        throw new InputException(
            Code.NOT_WRITTEN,
            Place.of(file.toString()),
            "this is an input and is never overwritten; choose another --out-dir");
      }
    }
    return output;
  }

  /** The same, with the working directory as the default. */
  Output resolve(Option<Path> input, TaskOptions task) throws InputException {
    return resolve(Path.of(""), input, task);
  }

  /** The producer that an input names, with what the options override. */
  Producer producer(Producer named) {
    return named.named(
        producerName.value().orElse(named.name()), producerVersion.value().orElse(named.version()));
  }

  /** Where to write, and what. */
  final class Output {
    private final Path directory;
    private final List<WitnessFormat> formats;

    private Output(Path directory, List<WitnessFormat> formats) {
      this.directory = directory;
      this.formats = formats;
    }

    /** Gets ready to write, on another core, while the caller reads its input. */
    SideThread rehearse(Language language) {
      return SideThread.ahead(() -> Rehearsal.run(language, formats));
    }

    /** Writes the witness for a counterexample or a proof, and returns the exit status. */
    int write(Task.Builder task, Evidence evidence, Terminal terminal) {
      Task verified = task.producer(producer(evidence.producer().orElse(Producer.UNKNOWN))).build();
      if (evidence instanceof ReportedProof proof) {
        Invariants claims = Invariants.of(verified).from(proof).onDiagnostic(terminal::report);
        return finish(claims.writeTo(directory, formats), terminal);
      }
      return write(Witnesses.of(verified).from((Counterexample) evidence), terminal);
    }

    int write(Witnesses witness, Terminal terminal) {
      return finish(witness.onDiagnostic(terminal::report).writeTo(directory, formats), terminal);
    }

    /** Writes a witness as it is, without sources. */
    int write(Witness witness, Terminal terminal) {
      Report report = Witnesses.write(witness, directory, formats);
      report.diagnostics().forEach(terminal::report);
      return finish(report, terminal);
    }

    private int finish(Report report, Terminal terminal) {
      report.files().values().forEach(terminal::wrote);
      boolean warned =
          report.diagnostics().stream().anyMatch(d -> d.severity() == Severity.WARNING);
      boolean failsStrictly = warned && strict.isGiven();
      return report.hasErrors() || failsStrictly ? Command.FAILED : Command.DONE;
    }
  }
}
