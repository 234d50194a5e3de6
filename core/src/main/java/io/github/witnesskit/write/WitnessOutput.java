package io.github.witnesskit.write;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.Witness;
import io.github.witnesskit.WitnessFormat;
import io.github.witnesskit.io.AtomicFile;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Parallel;
import io.github.witnesskit.text.FileErrors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes a witness's files into a directory, each format independently of the others. */
final class WitnessOutput {
  /** What becomes of a file that is there already, if its format fails. */
  enum OlderFile {
    /** After a verifier's run, it could be taken for the result of that run. */
    REMOVE,
    /** It may be the witness that is converted. */
    KEEP
  }

  /** From this many waypoints on, a thread for each format pays for itself. */
  private static final int PARALLEL_FROM = 10_000;

  private final Path directory;
  private final List<Path> inputs;
  private final OlderFile older;
  private final Diagnostics diagnostics;

  /**
   * Takes the files that must survive.
   *
   * @param inputs are never overwritten or removed
   */
  WitnessOutput(Path directory, List<Path> inputs, OlderFile older, Diagnostics diagnostics) {
    this.older = older;
    this.directory = requireNonNull(directory);
    this.inputs = inputs;
    this.diagnostics = diagnostics;
  }

  /** Returns the files that were written, by the names of their formats. */
  Map<String, Path> write(Witness witness, List<? extends WitnessFormat> formats) {
    if (formats.isEmpty()) {
      diagnostics.error(
          Code.NO_FORMAT,
          Place.NONE,
          "no format to write; add witnesskit-yaml or witnesskit-graphml, or pass a format");
    }
    int threads = witness.waypoints().size() < PARALLEL_FROM ? 1 : formats.size();
    List<Optional<Diagnostic>> failures =
        Parallel.map(formats, threads, format -> writeOne(witness, format));
    Map<String, Path> written = new LinkedHashMap<>();
    for (int i = 0; i < formats.size(); i++) {
      if (failures.get(i).isEmpty()) {
        written.put(formats.get(i).name(), fileOf(formats.get(i)));
      }
    }
    for (int i = 0; i < formats.size(); i++) {
      if (failures.get(i).isPresent()) {
        report(witness, failures.get(i).get(), formats.get(i), written.values());
      }
    }
    return written;
  }

  private void report(
      Witness witness, Diagnostic failure, WitnessFormat format, Collection<Path> written) {
    boolean canDoWithout = format.isOptional() && !written.isEmpty();
    boolean harmless = canDoWithout && failure.kind() == Code.INEXPRESSIBLE;
    String message = failure.message();
    if (harmless || older == OlderFile.REMOVE) {
      message += removeOlder(fileOf(format), written);
    }
    // Nobody expects a proof in GraphML, but the loss of a file is always said.
    boolean removedNothing = message.equals(failure.message());
    if (harmless && witness.proof().isPresent() && removedNothing) {
      return;
    }
    Severity severity = harmless ? Severity.NOTE : Severity.ERROR;
    diagnostics.add(new Diagnostic(severity, failure.kind(), failure.place(), message));
  }

  private Path fileOf(WitnessFormat format) {
    return directory.resolve(format.fileName());
  }

  private Optional<Diagnostic> writeOne(Witness witness, WitnessFormat format) {
    Path file = fileOf(format);
    if (AtomicFile.isOneOf(file, inputs)) {
      return failure(Code.NOT_WRITTEN, file, "it is one of the inputs; choose another directory");
    }
    try {
      List<Diagnostic> remarks = new ArrayList<>();
      AtomicFile.write(file, out -> remarks.addAll(format.write(witness, out, file.toString())));
      synchronized (diagnostics) {
        remarks.forEach(diagnostics::add);
      }
      return Optional.empty();
    } catch (IllegalArgumentException e) {
      return failure(Code.INEXPRESSIBLE, file, String.valueOf(e.getMessage()));
    } catch (IOException | RuntimeException e) {
      return failure(Code.NOT_WRITTEN, file, FileErrors.reason(e));
    } catch (LinkageError e) {
      // Such as GraphML on a runtime without the module java.xml.
      return failure(
          Code.NOT_WRITTEN, file, "this Java lacks a module or jar that the format needs: " + e);
    }
  }

  /** An older file would be taken for this run's. Returns what to add to the error. */
  private String removeOlder(Path file, Collection<Path> written) {
    try {
      boolean needed = AtomicFile.isOneOf(file, inputs) || AtomicFile.isOneOf(file, written);
      return !needed && AtomicFile.remove(file) ? "; the older file of that name is removed" : "";
    } catch (IOException e) {
      return "; the file that is there is from an earlier run and could not be removed";
    }
  }

  private static Optional<Diagnostic> failure(Code code, Path file, String reason) {
    return Optional.of(
        new Diagnostic(Severity.ERROR, code, Place.of(file.toString()), "not written: " + reason));
  }
}
