package io.github.witnesskit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Task.Producer;
import io.github.witnesskit.io.Diagnostics;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * A violation witness, independent of any format. Immutable.
 *
 * @param waypoints in order; each that is not to be avoided ends a segment, except that all targets
 *     share the last one
 */
public record Witness(Metadata metadata, List<Waypoint> waypoints) {
  public Witness {
    requireNonNull(metadata);
    waypoints = List.copyOf(waypoints);
  }

  /**
   * What a witness says of itself and its task. Only a witness that was read can lack a part that
   * its language needs.
   *
   * @param formatVersion the version that it was read from, {@link #GRAPHML_VERSION} for GraphML;
   *     empty once it has been located
   */
  public record Metadata(
      Optional<String> formatVersion,
      Optional<UUID> uuid,
      Optional<OffsetDateTime> creationTime,
      Producer producer,
      Language language,
      Optional<DataModel> dataModel,
      Optional<Property> property,
      List<InputFile> files) {
    /** The version of the GraphML format; YAML starts at 2.0. */
    public static final String GRAPHML_VERSION = "1.0";

    public Metadata {
      files = List.copyOf(files);
    }

    /** Whether it was read from GraphML and not located since, so that it has only first lines. */
    public boolean isFromGraphml() {
      return formatVersion.filter(GRAPHML_VERSION::equals).isPresent();
    }
  }

  /**
   * A source of the task.
   *
   * @param name the path as the verifier got it, with forward slashes
   * @param hash the SHA-256 of its bytes, in hexadecimal; an old witness may have a SHA-1 or none
   */
  public record InputFile(String name, Optional<String> hash) {}

  /** Reads a witness, gzipped or not, in any {@linkplain WitnessFormat#available format}. */
  public static Witness read(Path file) throws InputException {
    return WitnessFormat.read(file, WitnessFormat.available()).witness();
  }

  /** Where the property is violated; the first such place if there are several. */
  public Optional<Location> target() {
    return waypoints.stream()
        .filter(Waypoint.Target.class::isInstance)
        .findFirst()
        .map(Waypoint::location);
  }

  /** Whether more than the main thread takes part. */
  public boolean hasThreads() {
    return waypoints.stream()
        .anyMatch(
            waypoint ->
                waypoint.thread() != 0
                    || (waypoint instanceof Waypoint.FunctionEnter enter
                        && enter.fork().isPresent()));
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

  /**
   * Writes a file for each format into a directory, which is created if need be. Each file appears
   * whole or not at all, and each failure is an error in the report.
   */
  public Report writeTo(Path directory, List<? extends WitnessFormat> formats) {
    Diagnostics diagnostics = new Diagnostics();
    Map<String, Path> files =
        new WitnessOutput(directory, List.of(), diagnostics).write(this, formats);
    return new Report(files, diagnostics.list());
  }
}
