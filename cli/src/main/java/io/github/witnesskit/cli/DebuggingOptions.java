package io.github.witnesskit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.Code;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.Task;
import io.github.witnesskit.Violation;
import io.github.witnesskit.Witness;
import io.github.witnesskit.cli.flags.Flags;
import io.github.witnesskit.io.AtomicFile;
import io.github.witnesskit.replay.Replay;
import io.github.witnesskit.replay.Verdict;
import io.github.witnesskit.replay.facts.Departure;
import io.github.witnesskit.viewer.View;
import io.github.witnesskit.viewer.Viewer;
import io.github.witnesskit.viewer.replayed.RunProgress;
import io.github.witnesskit.viewer.replayed.RunProgress.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;

/** The files that {@code validate} can save for one witness: a harness, a test and a page. */
final class DebuggingOptions {
  private static final String WARNING = "// Warning: ";
  private static final String JAVA = ".java";

  private final Option<Path> harness;
  private final Option<Path> junit;
  private final Option<Path> html;

  DebuggingOptions(CommandSyntax syntax) {
    harness =
        syntax.option(
            Path.class,
            "--harness",
            "FILE",
            "Also save a harness for a debugger: a C file, or Verifier.java.");
    junit =
        syntax.option(
            Path.class,
            "--junit",
            "FILE",
            "For Java, also save a JUnit 5 test that goes with the harness.");
    html = syntax.option(Path.class, "--html", "FILE", "Also save a page that shows the run.");
  }

  /** Checks the options, before any input is read. */
  void check(Option<Path> batch) {
    List<Path> files = new ArrayList<>();
    for (Option<Path> option : given()) {
      batch.excludes(option);
      Path file = option.required().toAbsolutePath().normalize();
      if (files.contains(file) || AtomicFile.isOneOf(file, files)) {
        throw option.wrong("names the same file as another option");
      }
      files.add(file);
    }
    if (junit.isGiven() && testName().isEmpty()) {
      throw junit.wrong("must be named like a class, such as BugTest.java");
    }
  }

  /** Refuses them all before any is written. Only a file that exists can be an input. */
  void refuseInputs(Replay replay, Path witness, Optional<Path> definition) throws IOException {
    if (given().stream().noneMatch(option -> Files.exists(option.required()))) {
      return;
    }
    List<Path> inputs = new ArrayList<>(replay.inputFiles());
    inputs.add(witness);
    definition.ifPresent(inputs::add);
    for (Option<Path> option : given()) {
      OutputFile.refuseInputs(
          option,
          inputs,
          "this is an input and is never overwritten; choose another " + option.name());
    }
  }

  /** Writes none unless each can be made. */
  void save(
      Replay replay, Task task, Witness witness, Path name, Verdict verdict, Terminal terminal)
      throws IOException {
    Map<Option<Path>, AtomicFile.Content> contents = new LinkedHashMap<>();
    if (harness.isGiven()) {
      String source = replay.harness(witness, harness.required().toAbsolutePath());
      source
          .lines()
          .limit(2)
          .filter(line -> line.startsWith(WARNING))
          .forEach(line -> warn(line, terminal));
      contents.put(harness, text(source));
    }
    if (junit.isGiven()) {
      contents.put(junit, text(replay.junitTest(witness, testName().orElseThrow())));
    }
    if (html.isGiven()) {
      Counterexample run = verdict.run().orElse(new Counterexample(List.of(), Violation.unknown()));
      View view =
          Viewer.of(task)
              .viewAlong(
                  run, witness, progressOf(verdict), Flags.in(verdict.toString()), name.toString());
      contents.put(html, view::writePage);
    }
    for (Map.Entry<Option<Path>, AtomicFile.Content> content : contents.entrySet()) {
      OutputFile.write(content.getKey(), content.getValue());
    }
  }

  /** The viewer does not depend on replay, so it has types of its own for a verdict's facts. */
  private static RunProgress progressOf(Verdict verdict) {
    List<RunProgress.Passed> passed =
        verdict.passed().stream()
            .map(each -> new RunProgress.Passed(each.index(), each.segment(), each.valuesBefore()))
            .toList();
    return new RunProgress(
        verdict.segmentsPassed(), passed, verdict.departure().map(DebuggingOptions::failedOf));
  }

  private static RunProgress.Failed failedOf(Departure departure) {
    Fault fault =
        switch (departure.kind()) {
          case DOES_NOT_FIT -> Fault.DOES_NOT_FIT;
          case NOT_OBSERVABLE -> Fault.NOT_OBSERVABLE;
          case DID_NOT_HOLD -> Fault.DID_NOT_HOLD;
          case NOT_AVOIDED -> Fault.NOT_AVOIDED;
          case NOT_REACHED -> Fault.NOT_REACHED;
          case FALSE_CLAIM -> Fault.FALSE_CLAIM;
        };
    return new RunProgress.Failed(
        fault, departure.index(), departure.expression(), departure.way(), departure.values());
  }

  private void warn(String line, Terminal terminal) {
    Place place = Place.of(harness.required().toString());
    terminal.report(
        new Diagnostic(
            Severity.WARNING, Code.NO_VIOLATION, place, line.substring(WARNING.length())));
  }

  private Optional<String> testName() {
    return Optional.of(String.valueOf(junit.required().getFileName()))
        .filter(name -> name.endsWith(JAVA))
        .map(name -> name.substring(0, name.length() - JAVA.length()))
        .filter(DebuggingOptions::mayNameClass);
  }

  /** Only the compiler's API can tell. Without that, replay refuses to make a test anyway. */
  private static boolean mayNameClass(String name) {
    if (ModuleLayer.boot().findModule("java.compiler").isEmpty()) {
      return true;
    }
    return SourceVersion.isIdentifier(name) && SourceVersion.isName(name);
  }

  private List<Option<Path>> given() {
    return Stream.of(harness, junit, html).filter(Option::isGiven).toList();
  }

  private static AtomicFile.Content text(String source) {
    return out -> out.write(source.getBytes(UTF_8));
  }
}
