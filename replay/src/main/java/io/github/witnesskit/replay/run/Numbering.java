package io.github.witnesskit.replay.run;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.replay.child.Script.Site;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.Sources;
import java.util.IdentityHashMap;

/** Puts places into numbers for a running program. A file's number is its index in the task. */
public final class Numbering {
  private final IdentityHashMap<SourceFile, Integer> numbers = new IdentityHashMap<>();

  public Numbering(Sources sources) {
    sources.files().forEach(file -> numbers.put(file, numbers.size()));
  }

  public int of(SourceFile file) {
    return requireNonNull(numbers.get(file));
  }

  /** Matches the calls that can take a step. */
  public Site patternOf(Plan.Step step) {
    Spot at = step.at();
    return step.wholeLine() ? startingAt(at) : new Site(of(at.file()), 0, at.line(), at.column());
  }

  /** Matches what begins at a spot. */
  public Site startingAt(Spot at) {
    return new Site(of(at.file()), at.line(), 0, at.column());
  }
}
