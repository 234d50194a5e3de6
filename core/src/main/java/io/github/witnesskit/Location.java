package io.github.witnesskit;

import io.github.witnesskit.Diagnostic.Place;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Where a waypoint applies.
 *
 * @param file the path as the verifier got it, with forward slashes
 * @param line counts from 1
 * @param column counts code points from 1; empty if the evidence leaves several places on the line
 */
public record Location(String file, int line, OptionalInt column, Context context) {
  /**
   * What some formats need beyond the position. Locating fills it in; a witness that was read has
   * only what its file held.
   *
   * @param relativeFile the path below the input directory that holds the file
   * @param startLine the line on which the call or statement begins
   * @param callee the called function, such as {@code nondetInt}
   * @param className the binary name of the enclosing Java class
   * @param function the enclosing function; for Java with its descriptor, where that is known
   */
  public record Context(
      Optional<String> relativeFile,
      OptionalInt startLine,
      Optional<String> callee,
      Optional<String> className,
      Optional<String> function) {
    /** Nothing is known. */
    public static final Context NONE =
        new Context(
            Optional.empty(),
            OptionalInt.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty());
  }

  /** This location, for a diagnostic. */
  public Place place() {
    return new Place(file, line, column.orElse(0));
  }

  /** {@code file:line:column}, or {@code file:line}. */
  @Override
  public String toString() {
    return place().toString();
  }
}
