package io.github.witnesskit.yaml;

import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Metadata.InputFile;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.yaml.YamlFormat.Version;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Works out which version a witness needs, and refuses what no version can express. */
final class YamlDemands {
  private static final String GIVE_SOURCES = "; give the task's sources";

  private Version least = Version.V2_0;
  private String reason = "";

  private YamlDemands() {}

  /**
   * The version to write.
   *
   * @throws IllegalArgumentException if it cannot express the witness
   */
  static Version versionFor(Witness witness, @Nullable Version requested) {
    checkMetadata(witness.metadata());
    YamlDemands demands = new YamlDemands();
    demands.check(witness);
    if (requested == null) {
      demands.need(
          witness.metadata().language() == Language.JAVA ? Version.V2_4 : Version.V2_1, "");
      return demands.least;
    }
    if (requested.isBefore(demands.least)) {
      throw new IllegalArgumentException(
          "YAML "
              + requested
              + " cannot express "
              + demands.reason
              + "; choose "
              + demands.least
              + " or later");
    }
    return requested;
  }

  private static void checkMetadata(Metadata metadata) {
    boolean java = metadata.language() == Language.JAVA;
    refuseIf(metadata.files().isEmpty(), "YAML needs the list of input files" + GIVE_SOURCES);
    for (InputFile file : metadata.files()) {
      refuseIf(
          file.hash().orElse("").length() != 64,
          "YAML needs the SHA-256 of " + file.name() + GIVE_SOURCES);
    }
    refuseIf(metadata.property().isEmpty(), "YAML needs the property; give it with the task");
    refuseIf(
        !java && metadata.dataModel().isEmpty(),
        "YAML needs the data model; give it with the task");
  }

  private void check(Witness witness) {
    Metadata metadata = witness.metadata();
    Set<String> listed = metadata.files().stream().map(InputFile::name).collect(Collectors.toSet());
    int targets = 0;
    for (Waypoint waypoint : witness.waypoints()) {
      Location at = waypoint.location();
      if (at.isAnywhere() && waypoint instanceof Waypoint.Target) {
        continue;
      }
      if (at.isWholeLine()) {
        throw new IllegalArgumentException(
            "YAML needs one place where the witness names all of " + at + GIVE_SOURCES);
      }
      if (!listed.contains(at.file())) {
        throw new IllegalArgumentException("YAML needs the hash of " + at.file() + GIVE_SOURCES);
      }
      if (waypoint instanceof Waypoint.Assumption assumption && assumption.after()) {
        throw new IllegalArgumentException(
            "YAML cannot express the assumption "
                + Printable.excerpt(assumption.constraint().text(metadata.language()))
                + " at "
                + at
                + ", which holds after its line and is not known to be a nondet call's result");
      }

      if (waypoint.action() == Action.CYCLE) {
        need(Version.V2_1, "the cycle at " + at);
      }
      if (waypoint instanceof Waypoint.Target && ++targets > 1) {
        need(Version.V2_2, "several targets");
      }
    }
    if (witness.hasThreads()) {
      need(Version.V2_2, "threads");
    }
    if (metadata.language() == Language.JAVA) {
      need(Version.V2_3, "a Java witness");
    }
  }

  private void need(Version version, String what) {
    if (least.isBefore(version)) {
      least = version;
      reason = what;
    }
  }

  private static void refuseIf(boolean condition, String message) {
    if (condition) {
      throw new IllegalArgumentException(message);
    }
  }
}
