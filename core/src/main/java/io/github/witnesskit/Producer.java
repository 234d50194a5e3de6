package io.github.witnesskit;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The verifier that a witness comes from. Immutable. */
public final class Producer {
  /** Stands in when neither the task nor the counterexample names a producer. */
  public static final Producer UNKNOWN = new Producer("unknown", "unknown");

  private final String name;
  private final String version;
  private final Optional<String> configuration;
  private final Optional<String> commandLine;
  private final Optional<String> description;

  public Producer(String name, String version) {
    this(name, version, Optional.empty(), Optional.empty(), Optional.empty());
  }

  private Producer(
      String name,
      String version,
      Optional<String> configuration,
      Optional<String> commandLine,
      Optional<String> description) {
    this.name = requireNonNull(name);
    this.version = requireNonNull(version);
    this.configuration = configuration;
    this.commandLine = commandLine;
    this.description = description;
  }

  public String name() {
    return name;
  }

  public String version() {
    return version;
  }

  /** The settings that the verifier ran with. Like the next two, only YAML holds it. */
  public Optional<String> configuration() {
    return configuration;
  }

  public Optional<String> commandLine() {
    return commandLine;
  }

  public Optional<String> description() {
    return description;
  }

  /** The same producer under another name and version. */
  public Producer named(String otherName, String otherVersion) {
    return new Producer(otherName, otherVersion, configuration, commandLine, description);
  }

  public Producer withConfiguration(String text) {
    return new Producer(name, version, Optional.of(text), commandLine, description);
  }

  public Producer withCommandLine(String text) {
    return new Producer(name, version, configuration, Optional.of(text), description);
  }

  public Producer withDescription(String text) {
    return new Producer(name, version, configuration, commandLine, Optional.of(text));
  }

  private List<Object> parts() {
    return List.of(name, version, configuration, commandLine, description);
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
