package io.github.witnesskit.yaml;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A small piece of a YAML document, with its line. Asking for what is not there gives Missing. */
sealed interface YamlNode {
  int line();

  /** The value of a key. */
  default YamlNode get(String key) {
    return new Missing(line());
  }

  /** The items of a sequence. */
  default List<YamlNode> items() {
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
  record Missing(int line) implements YamlNode {}

  /** A string, or without quotes perhaps a number or boolean. */
  record Scalar(String value, boolean plain, int line) implements YamlNode {
    private static final Pattern NO_STRING =
        Pattern.compile(
            "(?i)true|false|[-+]?+(\\d++\\.?+\\d*+|\\.\\d++)(e[-+]?+\\d++)?+|0x[0-9a-f]++");

    @Override
    public Optional<String> text() {
      return Optional.of(value);
    }

    boolean isString() {
      return !plain || !NO_STRING.matcher(value).matches();
    }
  }

  record Sequence(List<YamlNode> nodes, int line) implements YamlNode {
    @Override
    public List<YamlNode> items() {
      return nodes;
    }
  }

  record Mapping(Map<String, YamlNode> entries, int line) implements YamlNode {
    @Override
    public YamlNode get(String key) {
      YamlNode value = entries.get(key);
      return value == null ? new Missing(line) : value;
    }
  }
}
