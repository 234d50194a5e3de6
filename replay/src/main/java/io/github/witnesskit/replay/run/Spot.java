package io.github.witnesskit.replay.run;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceFile;

/**
 * A place in one of the task's files.
 *
 * @param column 0 if it is unknown, or if any is meant
 */
public record Spot(SourceFile file, int line, int column) {
  public static Spot of(SourceFile file, Position position) {
    return new Spot(file, position.line(), position.column());
  }

  /** Whether a run that was at the other spot has surely been at this one. */
  public boolean accepts(Spot actual) {
    return file.equals(actual.file)
        && line == actual.line
        && (column == 0 || column == actual.column);
  }

  public Place place() {
    return new Place(file.name(), line, column);
  }

  public CallSite site() {
    return CallSite.inFile(file.name(), line, column);
  }

  @Override
  public String toString() {
    return place().toString();
  }
}
