package io.github.witnesskit;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.format.Context;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * Where a waypoint applies. Lines and columns count from 1, and columns count code points. Two
 * locations at one position are equal, whatever their {@link #context}.
 */
@SuppressWarnings("InvalidBlockTag") // Error Prone takes @hidden on a method for a mistake.
public final class Location {
  /** No place in particular, as for a violation of which a graph says only that it happens. */
  public static final Location ANYWHERE = new Location("", 0, 0, true, Context.NONE);

  private final String file;
  private final int line;
  private final int column;
  private final boolean wholeLine;
  private final Context context;

  private Location(String file, int line, int column, boolean wholeLine, Context context) {
    this.file = requireNonNull(file);
    this.line = line;
    this.column = column;
    this.wholeLine = wholeLine;
    this.context = requireNonNull(context);
  }

  /** One character. */
  public static Location of(String file, int line, int column) {
    return new Location(file, counted(line), counted(column), false, Context.NONE);
  }

  /** The leftmost place on a line that suits the waypoint. */
  public static Location of(String file, int line) {
    return new Location(file, counted(line), 0, false, Context.NONE);
  }

  /** Any operation that starts on a line. */
  public static Location wholeLine(String file, int line) {
    return new Location(file, counted(line), 0, true, Context.NONE);
  }

  /** The path as the verifier got it, with forward slashes. */
  public String file() {
    return file;
  }

  /** 0 only for {@link #ANYWHERE}. */
  public int line() {
    return line;
  }

  public OptionalInt column() {
    return column == 0 ? OptionalInt.empty() : OptionalInt.of(column);
  }

  /** Whether any operation that starts on the line is meant, and not one place. */
  public boolean isWholeLine() {
    return wholeLine;
  }

  /** Whether this is {@link #ANYWHERE}. */
  public boolean isAnywhere() {
    return line == 0;
  }

  /**
   * What the formats need beyond the position.
   *
   * @hidden for witnesskit's own modules
   */
  public Context context() {
    return context;
  }

  /**
   * The same position with another context.
   *
   * @hidden for witnesskit's own modules
   */
  public Location with(Context known) {
    return new Location(file, line, column, wholeLine, known);
  }

  /** The same position in a file of another name. */
  public Location inFile(String name) {
    return isAnywhere() ? this : new Location(name, line, column, wholeLine, context);
  }

  /** This location, for a diagnostic. */
  public Place place() {
    return new Place(file, line, column);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Location that
        && line == that.line
        && column == that.column
        && wholeLine == that.wholeLine
        && file.equals(that.file);
  }

  @Override
  public int hashCode() {
    return (file.hashCode() * 31 + line) * 8191 + column;
  }

  /** {@code file:line:column}, or {@code file:line}. */
  @Override
  public String toString() {
    return isAnywhere() ? "anywhere" : place().toString();
  }

  private static int counted(int number) {
    if (number < 1) {
      throw new IllegalArgumentException("lines and columns count from 1, not from " + number);
    }
    return number;
  }
}
