package io.github.witnesskit.yaml.write;

import static io.github.witnesskit.text.Printable.excerpt;

import io.github.witnesskit.Claim;
import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Metadata.InputFile;
import io.github.witnesskit.Proof;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.yaml.spelling.Spelling;
import java.util.HashSet;
import java.util.Set;

/** Refuses, with an {@link IllegalArgumentException}, what no version of the format can hold. */
final class Demands {
  private static final String GIVE_SOURCES = "; give the task's sources";

  private Demands() {}

  /** The metadata that the format demands, and a hash for each file that a location names. */
  static void requireTask(Witness witness) {
    Metadata metadata = witness.metadata();
    refuseIf(metadata.files().isEmpty(), "YAML needs the list of input files" + GIVE_SOURCES);
    Set<String> listed = new HashSet<>();
    for (InputFile file : metadata.files()) {
      refuseIf(
          !Spelling.isSha256(file.hash().orElse("")),
          "YAML needs the SHA-256 of " + file.name() + GIVE_SOURCES);
      refuseIf(!listed.add(file.name()), "YAML lists each file once, also " + file.name());
    }
    refuseIf(metadata.property().isEmpty(), "YAML needs the property; give it with the task");
    refuseIf(
        metadata.language() == Language.C && metadata.dataModel().isEmpty(),
        "YAML needs the data model; give it with the task");
    for (Waypoint waypoint : witness.waypoints()) {
      if (!waypoint.location().isWholeLine()) {
        requireListed(waypoint.location().file(), listed);
      }
    }
    if (witness.proof().isPresent()) {
      for (Claim claim : witness.proof().get().claims()) {
        requireListed(claim.location().file(), listed);
      }
      for (Proof.PredicateDefinition predicate : witness.proof().get().predicates()) {
        predicate.places().forEach(place -> requireListed(place.file(), listed));
      }
    }
  }

  /** A target that is anywhere is left out; each other part must keep its meaning. */
  static void requireExpressible(Witness witness) {
    Waypoint last = null;
    for (Waypoint waypoint : witness.waypoints()) {
      Location at = waypoint.location();
      if (at.isAnywhere() && waypoint instanceof Waypoint.Target) {
        continue;
      }
      requireOnePlace(at);
      if (waypoint instanceof Waypoint.Assumption assumption && assumption.after()) {
        throw new IllegalArgumentException(
            "YAML cannot express the assumption "
                + excerpt(assumption.constraint().text(witness.metadata().language()))
                + " at "
                + at
                + ", which holds after its line and is not known to be a nondet call's result");
      }
      last = waypoint;
    }
    if (last != null && last.action() == Action.AVOID) {
      throw new IllegalArgumentException(
          "YAML cannot express what is avoided at " + last.location() + ", as nothing follows it");
    }
    if (witness.proof().isPresent()) {
      for (Claim claim : witness.proof().get().claims()) {
        requireOnePlace(claim.location());
      }
    }
  }

  private static void requireOnePlace(Location at) {
    if (at.isWholeLine()) {
      throw new IllegalArgumentException(
          "YAML needs one place where the witness names all of " + at + GIVE_SOURCES);
    }
  }

  private static void requireListed(String file, Set<String> listed) {
    if (!listed.contains(file)) {
      throw new IllegalArgumentException("YAML needs the hash of " + file + GIVE_SOURCES);
    }
  }

  private static void refuseIf(boolean condition, String message) {
    if (condition) {
      throw new IllegalArgumentException(message);
    }
  }
}
