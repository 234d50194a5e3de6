package io.github.witnesskit.format;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.Diagnostic.Place;
import java.util.Arrays;

/** Where one part of a witness, such as a waypoint, and its fields stand in a file. Immutable. */
@SuppressWarnings("EnumOrdinal") // A long witness has one of these for each waypoint.
public final class FieldPlaces {
  /** The fields that a finding can be about. */
  public enum Field {
    ACTION,
    THREAD,
    FILE,
    LINE,
    COLUMN,
    /** The function around a location. */
    FUNCTION,
    /** The function that a waypoint calls. */
    CALLEE,
    /** A constraint, an invariant, a definition, or what a contract requires. */
    VALUE,
    ENSURES,
    LANGUAGE,
    DATA_MODEL,
    PROPERTY
  }

  private static final int FIELDS = Field.values().length;

  private final Place start;
  private final int[] lines;

  private FieldPlaces(Builder builder) {
    start = builder.start;
    lines = builder.lines.clone();
  }

  /** Takes the place where the part begins. */
  public static Builder builder(Place start) {
    return new Builder(start);
  }

  /** A part whose fields have no places of their own. */
  public static FieldPlaces at(Place start) {
    return builder(start).build();
  }

  public Place start() {
    return start;
  }

  /** The place of a field, or else the start of the part. */
  public Place of(Field field) {
    return onLine(lines[field.ordinal()]);
  }

  /** The place of an item of the part's list, such as a ghost's new value, or else the start. */
  public Place ofItem(int index) {
    return onLine(FIELDS + index < lines.length ? lines[FIELDS + index] : 0);
  }

  private Place onLine(int line) {
    return line == 0 ? start : Place.of(start.file(), line);
  }

  /** Collects the lines of a part. A line of 0 is unknown. */
  public static final class Builder {
    private final Place start;
    private int[] lines = new int[FIELDS];
    private int items;

    private Builder(Place start) {
      this.start = requireNonNull(start);
    }

    public Builder field(Field field, int line) {
      lines[field.ordinal()] = line;
      return this;
    }

    /** Adds the line of the next item. */
    public Builder item(int line) {
      if (FIELDS + items == lines.length) {
        lines = Arrays.copyOf(lines, 2 * lines.length);
      }
      lines[FIELDS + items++] = line;
      return this;
    }

    public FieldPlaces build() {
      return new FieldPlaces(this);
    }
  }
}
