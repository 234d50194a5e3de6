package io.github.witnesskit;

import io.github.witnesskit.Diagnostic.Severity;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What came of writing a witness.
 *
 * @param files the formats really written, by {@linkplain WitnessFormat#name name}
 * @param diagnostics what was skipped or imprecise, and where; at most 100 of each code, and then a
 *     count of the rest
 */
public record Report(Map<String, Path> files, List<Diagnostic> diagnostics) {
  public Report {
    files = Collections.unmodifiableMap(new LinkedHashMap<>(files));
    diagnostics = List.copyOf(diagnostics);
  }

  /** Whether a format was not written, or the witness lacks part of the counterexample. */
  public boolean hasErrors() {
    return diagnostics.stream().anyMatch(d -> d.severity() == Severity.ERROR);
  }
}
