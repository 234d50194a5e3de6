package io.github.witnesskit.replay;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Witness;
import io.github.witnesskit.io.AtomicFile;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Failures;
import io.github.witnesskit.replay.monitor.Finding;
import io.github.witnesskit.replay.monitor.PlainValues;
import io.github.witnesskit.replay.monitor.Recorded;
import io.github.witnesskit.replay.monitor.Recorder;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Tape;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.replay.testcomp.SuiteWriter;
import io.github.witnesskit.replay.testcomp.TestCase;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.text.FileErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the violation in a test suite, and makes a suite of a witness's run. */
final class SuiteRuns {
  private final Replayer runs;

  SuiteRuns(Replayer runs) {
    this.runs = runs;
  }

  /** See {@link Replay#run(TestSuite)}. */
  Recording firstViolation(TestSuite suite) throws IOException {
    Metadata metadata = runs.ownMetadata();
    Executable program = runs.plain(metadata);
    Recorded firstDoubtful = null;
    String lastEnding = "";
    for (TestCase test : suite.cases) {
      Recorded run = runs.rechecked(record(test, suite, program), metadata);
      if (run.failure().isEmpty()) {
        lastEnding = run.ending();
      } else if (!isDoubtful(run)) {
        return new Recording(run);
      } else if (firstDoubtful == null) {
        firstDoubtful = run;
      }
    }
    if (firstDoubtful != null) {
      return new Recording(firstDoubtful);
    }
    return new Recording(whyNoViolation(suite, lastEnding));
  }

  /** See {@link Replay#writeTestSuite}. */
  List<Path> write(Witness witness, Path directory) throws IOException {
    Metadata metadata = runs.completed(witness.metadata());
    if (metadata.language() != Language.C) {
      throw refusal(Code.WRONG_LANGUAGE, "Test-Comp's format is for C, but the sources are Java");
    }
    List<Path> files = SuiteWriter.filesIn(directory);
    for (Path file : files) {
      if (Files.exists(file) && AtomicFile.isOneOf(file, runs.prepared.inputFiles())) {
        throw new InputException(
            Code.OUTPUT_IS_INPUT,
            Place.of(file.toString()),
            "this is an input and is never overwritten");
      }
    }
    List<Value> values = confirmedValues(witness, metadata);
    Metadata ofProgram = metadata.toBuilder().files(List.of(program())).build();
    try {
      SuiteWriter.write(values, ofProgram, directory);
    } catch (IOException e) {
      throw new InputException(
          Code.UNWRITABLE,
          Place.of(directory.toString()),
          "cannot be written: " + FileErrors.reason(e));
    }
    return files;
  }

  private Recorded record(TestCase test, TestSuite suite, Executable program) throws IOException {
    Trace trace = program.run(Script.FREE, Tape.of(test.values()), runs.budget);
    Place file = Place.of(test.name());
    Diagnostics diagnostics = new Diagnostics(suite.skipped);
    if (suite.cases.size() > 1) {
      diagnostics.note(Code.CHOSEN_TEST_CASE, file, "the witness is of this test case");
    }
    // The run has converted each value to the type of its call, as C does.
    List<Value> converted = new ArrayList<>(test.values());
    for (int i = 0; i < Math.min(converted.size(), trace.inputs().size()); i++) {
      Value stated = converted.get(i);
      Value returned = trace.inputs().get(i).value().orElse(stated);
      if (!PlainValues.gives(stated, false, returned)) {
        diagnostics.warning(
            Code.VALUE_WRAPPED,
            file,
            "input "
                + (i + 1)
                + " is "
                + stated.text().orElseThrow()
                + ", which the type of its call makes "
                + returned.text().orElse("null"));
      }
      converted.set(i, returned);
    }
    Recorder recorder = new Recorder(Optional.empty());
    recorder.inherit(diagnostics.list());
    return recorder.record(trace, converted);
  }

  /** A later case is better than one whose witness has an error, or that ran out of values. */
  private static boolean isDoubtful(Recorded run) {
    return run.run().diagnostics().stream()
        .anyMatch(
            found -> found.severity() == Severity.ERROR || found.kind() == Code.DEFAULT_VALUE);
  }

  private static String whyNoViolation(TestSuite suite, String lastEnding) {
    String reason = lastEnding;
    if (suite.cases.size() > 1) {
      reason =
          "none of the "
              + suite.cases.size()
              + " test cases violates the property; in the last, "
              + lastEnding;
    }
    if (suite.skipped.isEmpty()) {
      return reason;
    }
    return reason + "; not all files were read: " + suite.skipped.get(0);
  }

  /** The values of the run that confirms a witness, if they alone lead to a violation. */
  private List<Value> confirmedValues(Witness witness, Metadata metadata) throws IOException {
    Finding finding = runs.recall(witness);
    Verdict verdict = new Verdict(witness, finding);
    if (!verdict.isConfirmed()) {
      throw refusal(Code.UNCONFIRMED, "the witness is " + verdict);
    }
    Recorded run = new Recorder(Optional.empty()).record(finding).orElse(null);
    boolean neverEnds = metadata.property().orElseThrow().has(Property.Kind.TERMINATION);
    if (run == null || neverEnds || witness.hasThreads()) {
      throw refusal(
          Code.INEXPRESSIBLE, "a test case holds no schedule, and no run that never ends");
    }
    if (run.values().size() < run.inputs().size()) {
      throw refusal(
          Code.INEXPRESSIBLE,
          "the run takes a pointer or the bytes of __VERIFIER_nondet_memory, for which a test case has no literal");
    }
    Trace again = runs.feed(SuiteWriter.asRead(run.values()), metadata);
    if (again.failures().isEmpty()) {
      throw refusal(Code.NO_VIOLATION, "on the run's values alone, " + again.detail());
    }
    return run.values();
  }

  /** The format names one file, so that is the task's first which is no header. */
  private Metadata.InputFile program() throws InputException {
    List<SourceFile> sources = runs.prepared.resolver().index().sources().files();
    SourceFile program =
        sources.stream()
            .filter(file -> !file.name().endsWith(".h"))
            .findFirst()
            .orElse(sources.get(0));
    try {
      return new Metadata.InputFile(program.name(), Optional.of(program.hash()));
    } catch (SourceException e) {
      throw Failures.of(e);
    }
  }

  private static InputException refusal(Code code, String reason) {
    return new InputException(code, Place.NONE, "there is no test suite, as " + reason);
  }
}
