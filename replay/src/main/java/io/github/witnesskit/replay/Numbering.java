package io.github.witnesskit.replay;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.replay.child.Script.Site;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.Sources;
import java.util.IdentityHashMap;

/** Puts places into numbers for a running program. A file's number is its index in the task. */
final class Numbering {
  private final IdentityHashMap<SourceFile, Integer> numbers = new IdentityHashMap<>();

  Numbering(Sources sources) {
    sources.files().forEach(file -> numbers.put(file, numbers.size()));
  }

  int of(SourceFile file) {
    return requireNonNull(numbers.get(file));
  }

  /** Matches the calls that can take a step. */
  Site patternOf(Plan.Step step) {
    Spot at = step.at();
    return step.graph() ? startingAt(at) : new Site(of(at.file()), 0, at.line(), at.column());
  }

  /** Matches what begins at a spot. */
  Site startingAt(Spot at) {
    return new Site(of(at.file()), at.line(), 0, at.column());
  }
}
