package io.github.witnesskit;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The verifier that a witness comes from. Immutable. */
public final class Producer {
  /** Stands in when neither the task nor the counterexample names a producer. */
  public static final Producer UNKNOWN = new Producer("unknown", "unknown");

  private final String name;
  private final String version;

  public Producer(String name, String version) {
    this.name = requireNonNull(name);
    this.version = requireNonNull(version);
  }

  public String name() {
    return name;
  }

  public String version() {
    return version;
  }

  private List<Object> parts() {
    return List.of(name, version);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Producer that && parts().equals(that.parts());
  }

  @Override
  public int hashCode() {
    return parts().hashCode();
  }

  /** The name and the version, as in {@code CPAchecker 4.0}. */
  @Override
  public String toString() {
    return (name + " " + version).strip();
  }
}
