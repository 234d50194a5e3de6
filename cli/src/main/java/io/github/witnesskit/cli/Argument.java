package io.github.witnesskit.cli;

import io.github.witnesskit.Value;
import io.github.witnesskit.io.Printable;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import picocli.CommandLine.Model.ArgSpec;

/** An option or operand, to be asked once the command line is parsed. */
final class Argument {
  private final String name;
  private final ArgSpec spec;

  Argument(String name, ArgSpec spec) {
    this.name = name;
    this.spec = spec;
  }

  boolean isGiven() {
    return !texts().isEmpty();
  }

  List<String> texts() {
    return spec.stringValues();
  }

  /** The last value that was given. */
  Optional<String> text() {
    return texts().stream().reduce((earlier, later) -> later);
  }

  String requiredText() {
    return text().orElseThrow(this::missing);
  }

  List<Path> paths() {
    return texts().stream().map(this::toPath).toList();
  }

  Optional<Path> path() {
    return text().map(this::toPath);
  }

  Path requiredPath() {
    return toPath(requiredText());
  }

  /** The choice that the value names by its {@code toString}, in any letter case. */
  <T> Optional<T> oneOf(List<T> choices) {
    return parsed(
        text ->
            choices.stream()
                .filter(choice -> String.valueOf(choice).equalsIgnoreCase(text))
                .findFirst(),
        "one of " + choices);
  }

  /** The value as a number above zero, of the type INT or DOUBLE. */
  Optional<Double> positive(Value.Type type) {
    return parsed(
        text -> Value.parse(type, text).map(Value::doubleValue).filter(number -> number > 0),
        type == Value.Type.INT ? "a positive whole number" : "a positive number");
  }

  private <T> Optional<T> parsed(Function<String, Optional<T>> parser, String expected) {
    return text()
        .map(
            text ->
                parser
                    .apply(text)
                    .orElseThrow(
                        () ->
                            new UsageException(
                                name
                                    + " is "
                                    + Printable.excerpt(text)
                                    + ", but must be "
                                    + expected)));
  }

  UsageException missing() {
    return new UsageException(name + " is missing");
  }

  /** Refuses the command line if it has both this and another argument. */
  void excludes(Argument other) {
    if (isGiven() && other.isGiven()) {
      throw new UsageException("give " + name + " or " + other.name + ", not both");
    }
  }

  private Path toPath(String text) {
    try {
      return Path.of(text);
    } catch (InvalidPathException e) {
      throw new UsageException(name + " is no path in this locale: " + e.getReason());
    }
  }
}
