package io.github.witnesskit;

import static java.util.Comparator.comparingInt;

import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.lint.PathRules;
import io.github.witnesskit.lint.SourceRules;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Checks witnesses. Each finding has a stable code, the witness's line, and what to do. An instance
 * reads each source at most once, so make a new one after the sources have changed.
 */
public final class Lint {
  private final @Nullable SourceRules sourceRules;

  private Lint(@Nullable SourceRules sourceRules) {
    this.sourceRules = sourceRules;
  }

  /** Checks structure and metadata, by the rules of the version that a witness declares. */
  public static Lint withoutSources() {
    return new Lint(null);
  }

  /**
   * Also checks the property, hashes, that each location points at the right character, and that
   * each value fits its call.
   *
   * @throws InputException if the task's inputs hold no source, or its property cannot be read
   */
  public static Lint of(Task task) throws InputException {
    return new Lint(new SourceRules(task));
  }

  /** The findings for a file, by line. That it cannot be read at all is a finding too. */
  public List<Diagnostic> check(Path witness) {
    try {
      return check(WitnessFormat.read(witness, WitnessFormat.available()));
    } catch (InputException e) {
      return List.of(e.diagnostic());
    }
  }

  /** The findings for a witness that was read, by line. */
  public List<Diagnostic> check(Reading reading) {
    Diagnostics findings = new Diagnostics(reading.findings());
    PathRules.check(reading, findings);
    if (sourceRules != null) {
      sourceRules.check(reading, findings);
    }
    return findings.list().stream()
        .sorted(
            comparingInt(d -> d.place().file().isEmpty() ? Integer.MAX_VALUE : d.place().line()))
        .toList();
  }
}
