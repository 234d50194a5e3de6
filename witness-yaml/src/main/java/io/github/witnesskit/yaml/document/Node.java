package io.github.witnesskit.yaml.document;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A small piece of a YAML document, with its line. Asking for what is not there gives Missing. */
public sealed interface Node {
  int line();

  /** The value of a key. */
  default Node get(String key) {
    return new Missing(line());
  }

  /** The items of a sequence. */
  default List<Node> items() {
    return List.of();
  }

  /** The text of a scalar other than null. */
  default Optional<String> text() {
    return Optional.empty();
  }

  default boolean isPresent() {
    return !(this instanceof Missing);
  }

  /** The constant that a scalar names, in any letter case. */
  default <E extends Enum<E>> Optional<E> constant(Class<E> type) {
    String name = text().orElse("");
    return Stream.of(type.getEnumConstants())
        .filter(e -> e.name().equalsIgnoreCase(name))
        .findFirst();
  }

  /** An absent key, or a null. The line is that of the mapping that lacks it. */
  record Missing(int line) implements Node {}

  /** A string, or without quotes perhaps a number or boolean. */
  record Scalar(String value, boolean plain, int line) implements Node {
    private static final Pattern NO_STRING =
        Pattern.compile(
            "(?i)true|false|[-+]?+(\\d++\\.?+\\d*+|\\.\\d++)(e[-+]?+\\d++)?+|0x[0-9a-f]++");

    @Override
    public Optional<String> text() {
      return Optional.of(value);
    }

    /** False for {@code 42} and {@code true}, and true for {@code "42"} and {@code main}. */
    public boolean isString() {
      return !plain || !NO_STRING.matcher(value).matches();
    }
  }

  record Sequence(List<Node> nodes, int line) implements Node {
    @Override
    public List<Node> items() {
      return nodes;
    }
  }

  record Mapping(Map<String, Node> entries, int line) implements Node {
    @Override
    public Node get(String key) {
      Node value = entries.get(key);
      return value == null ? new Missing(line) : value;
    }
  }
}
