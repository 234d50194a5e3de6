package io.github.witnesskit.cli;

import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Model.ArgSpec;

/** An option or operand, to be asked once picocli has parsed the command line. */
final class Option<T> {
  private final Class<T> type;
  private final String name;
  private final ArgSpec spec;

  Option(Class<T> type, String name, ArgSpec spec) {
    this.type = type;
    this.name = name;
    this.spec = spec;
  }

  String name() {
    return name;
  }

  boolean isGiven() {
    return !spec.stringValues().isEmpty();
  }

  List<T> values() {
    return isGiven() ? spec.<List<?>>getValue().stream().map(type::cast).toList() : List.of();
  }

  /** The last value that was given. */
  Optional<T> value() {
    return values().stream().reduce((earlier, later) -> later);
  }

  T required() {
    return value().orElseThrow(this::missing);
  }

  UsageException missing() {
    return wrong("is missing");
  }

  UsageException wrong(String fault) {
    return new UsageException(name + " " + fault);
  }

  /** Refuses the command line if it has both this and another option. */
  void excludes(Option<?> other) {
    if (isGiven() && other.isGiven()) {
      throw new UsageException("give " + name + " or " + other.name + ", not both");
    }
  }
}
