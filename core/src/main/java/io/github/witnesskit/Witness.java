package io.github.witnesskit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A witness of a violation or of correctness, independent of any format. Immutable. */
public final class Witness {
  private final Metadata metadata;
  private final List<Waypoint> waypoints;
  private final Optional<Proof> proof;

  /** A violation witness. */
  public Witness(Metadata metadata, List<? extends Waypoint> waypoints) {
    this(metadata, List.copyOf(waypoints), Optional.empty());
  }

  /** A correctness witness. */
  public Witness(Metadata metadata, Proof proof) {
    this(metadata, List.of(), Optional.of(proof));
  }

  private Witness(Metadata metadata, List<Waypoint> waypoints, Optional<Proof> proof) {
    this.metadata = requireNonNull(metadata);
    this.waypoints = waypoints;
    this.proof = proof;
  }

  /** Reads a witness, gzipped or not, in any {@linkplain WitnessFormat#available format}. */
  public static Witness read(Path file) throws InputException {
    return WitnessFormat.read(file, WitnessFormat.available()).witness();
  }

  public Metadata metadata() {
    return metadata;
  }

  /**
   * In order. Each that is not to be avoided ends a segment, except that all targets share the last
   * one.
   */
  public List<Waypoint> waypoints() {
    return waypoints;
  }

  /**
   * The values that calls must return, in order. A waypoint that is to be avoided gives none, and
   * nor does one that allows several values, or one that speaks of a variable.
   */
  public List<Value> values() {
    List<Value> values = new ArrayList<>();
    for (Waypoint waypoint : waypoints) {
      if (waypoint instanceof Waypoint.FunctionReturn call
          && call.action() != Waypoint.Action.AVOID
          && call.constraint() instanceof Constraint.Result result) {
        values.add(result.value());
      }
    }
    return List.copyOf(values);
  }

  /** Present for a correctness witness, which has no waypoints. */
  public Optional<Proof> proof() {
    return proof;
  }

  /** The same witness with other metadata. */
  public Witness with(Metadata other) {
    return new Witness(other, waypoints, proof);
  }

  /** Where the property is violated, if the witness says; the first such place of several. */
  public Optional<Location> target() {
    return waypoints.stream()
        .filter(Waypoint.Target.class::isInstance)
        .map(Waypoint::location)
        .filter(at -> !at.isAnywhere())
        .findFirst();
  }

  /** Whether more than the main thread takes part. */
  public boolean hasThreads() {
    for (Waypoint waypoint : waypoints) {
      if (waypoint.thread() != 0
          || (waypoint instanceof Waypoint.FunctionEnter enter && enter.fork().isPresent())) {
        return true;
      }
    }
    return false;
  }

  /**
   * The witness as a document. {@link WitnessFormat#write} streams it instead.
   *
   * @throws IllegalArgumentException if the format cannot express this witness
   */
  public String render(WitnessFormat format) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      format.write(this, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toString(UTF_8);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Witness that
        && metadata.equals(that.metadata)
        && waypoints.equals(that.waypoints)
        && proof.equals(that.proof);
  }

  @Override
  public int hashCode() {
    return Objects.hash(metadata, waypoints, proof);
  }

  @Override
  public String toString() {
    return "Witness[" + metadata + ", " + (proof.isPresent() ? proof.get() : waypoints) + "]";
  }
}
