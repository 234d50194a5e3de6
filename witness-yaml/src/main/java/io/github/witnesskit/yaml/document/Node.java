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
    /** The other types of YAML 1.1, as WitnessLint loads them. It keeps a time as a string. */
    private static final Pattern NO_STRING =
        Pattern.compile(
            String.join(
                "|",
                "true|True|TRUE|false|False|FALSE|yes|Yes|YES|no|No|NO|on|On|ON|off|Off|OFF",
                // 0b101, 0x1F, 021, 1_000, 1:30
                "[-+]?+(?:0b[01_]++|0x[0-9a-fA-F_]++|0[0-7_]*+|[1-9][0-9_]*+(?::[0-5]?[0-9])*+)",
                // 1.5, 1.5e+3, .5, 1:30.5, .inf, .nan
                "(?:[-+]?+[0-9][0-9_]*+\\.|\\.[0-9])[0-9_]*+(?:[eE][-+][0-9]++)?+",
                "[-+]?+[0-9][0-9_]*+(?::[0-5]?[0-9])++\\.[0-9_]*+",
                "[-+]?+\\.(?:inf|Inf|INF)|\\.(?:nan|NaN|NAN)",
                "<<|="));

    /** How each of those begins. Most words need no further look. */
    private static final String NO_STRING_STARTS = "tTfFyYnNoO-+.<=0123456789";

    @Override
    public Optional<String> text() {
      return Optional.of(value);
    }

    /** False for {@code 42} and {@code on}, and true for {@code "42"} and {@code main}. */
    public boolean isString() {
      if (!plain || value.isEmpty() || NO_STRING_STARTS.indexOf(value.charAt(0)) < 0) {
        return true;
      }
      return !NO_STRING.matcher(value).matches();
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
