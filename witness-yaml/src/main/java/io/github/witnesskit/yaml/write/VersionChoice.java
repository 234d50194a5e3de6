package io.github.witnesskit.yaml.write;

import io.github.witnesskit.Property;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Witness;
import io.github.witnesskit.yaml.version.Feature;
import io.github.witnesskit.yaml.version.Features;
import io.github.witnesskit.yaml.version.FormatVersion;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out which version a witness is written in. */
final class VersionChoice {
  private VersionChoice() {}

  /**
   * The requested version, or else the usual one or the first after it that has all that the
   * witness uses.
   *
   * @throws IllegalArgumentException if the requested version cannot express the witness
   */
  static FormatVersion of(Witness witness, @Nullable FormatVersion requested) {
    FormatVersion wanted = requested == null ? usualFor(witness) : requested;
    List<Features.Use> lacking = Features.beyond(wanted, witness);
    if (lacking.isEmpty()) {
      return wanted;
    }
    Features.Use newest = newest(lacking);
    if (requested != null) {
      throw new IllegalArgumentException(
          "YAML %s cannot express %s; choose %s or later"
              .formatted(requested, newest.inWitness(), newest.feature().since()));
    }
    return newest.feature().since();
  }

  /** The first of those that need the latest version. */
  private static Features.Use newest(List<Features.Use> uses) {
    Features.Use newest = uses.get(0);
    for (Features.Use use : uses) {
      if (!newest.feature().since().has(use.feature())) {
        newest = use;
      }
    }
    return newest;
  }

  /**
   * JLiSA-Wit takes only 2.4. The validators of races and leaks expect the version that brought
   * those.
   */
  private static FormatVersion usualFor(Witness witness) {
    if (witness.metadata().language() == Language.JAVA) {
      return FormatVersion.V2_4;
    }
    Property property = witness.metadata().property().orElseThrow();
    if (mayBeOfLeak(witness, property)) {
      return Feature.LEAK.since();
    }
    if (property.has(Property.Kind.NO_DATA_RACE)) {
      return Feature.THREADS.since();
    }
    return FormatVersion.V2_1;
  }

  private static boolean mayBeOfLeak(Witness witness, Property property) {
    if (witness.proof().isPresent() || !Features.mayLeak(property)) {
      return false;
    }
    return witness.target().filter(at -> at.context().isInvalidAccess()).isEmpty();
  }
}
