package io.github.witnesskit.yaml.read;

import static io.github.witnesskit.text.Printable.excerpt;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Value;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.yaml.document.Node;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Takes typed values from the nodes of one witness, and notes each fault at its line. */
final class Fields {
  final Diagnostics findings = new Diagnostics();
  private final String name;

  /** The few file names, functions and formats of a long witness are kept once. */
  private final Map<String, String> pool = new HashMap<>();

  Fields(String name) {
    this.name = name;
  }

  Place placeOf(Node node) {
    return Place.of(name, node.line());
  }

  void error(Code code, Node node, String message) {
    findings.error(code, placeOf(node), message);
  }

  void warning(Code code, Node node, String message) {
    findings.warning(code, placeOf(node), message);
  }

  /** For a fault after which the witness could only be misread. */
  InputException malformed(Node node, String message) {
    return new InputException(Code.BAD_STRUCTURE, placeOf(node), message);
  }

  String pooled(String text) {
    String known = pool.putIfAbsent(text, text);
    return known == null ? text : known;
  }

  /** The schemas allow unknown keys, but JLiSA-Wit refuses them. */
  void allowKeys(Node node, Set<String> known) {
    if (node instanceof Node.Mapping mapping) {
      for (String key : mapping.entries().keySet()) {
        if (!known.contains(key)) {
          warning(
              Code.UNKNOWN_KEY,
              node.get(key),
              "the key " + excerpt(key) + " is ignored; check its spelling");
        }
      }
    }
  }

  Optional<String> optionalString(Node parent, String key) {
    Node node = parent.get(key);
    boolean isString = node instanceof Node.Scalar scalar && scalar.isString();
    if (node.isPresent() && !isString) {
      error(Code.NOT_A_STRING, node, key + " must be a string; put it in quotes");
    }
    return node.text();
  }

  String string(Node parent, String key) throws InputException {
    return optionalString(parent, key)
        .orElseThrow(() -> malformed(parent.get(key), key + " is missing; add it as a string"));
  }

  /** The items of a list that may be absent. */
  List<Node> list(Node parent, String key) throws InputException {
    Node node = parent.get(key);
    if (node.isPresent() && !(node instanceof Node.Sequence)) {
      throw malformed(node, key + " must be a list");
    }
    return node.items();
  }

  /** -1 if the key is absent. */
  int number(Node parent, String key) throws InputException {
    Node node = parent.get(key);
    if (!node.isPresent()) {
      return -1;
    }
    Value number = Value.parse(Value.Type.INT, node.text().orElse("")).orElse(null);
    if (number == null || number.bits() < 0) {
      throw malformed(node, key + " must be a whole number that is not negative");
    }
    if (node instanceof Node.Scalar scalar && !scalar.plain()) {
      error(Code.BAD_STRUCTURE, node, key + " must be a number; remove its quotes");
    }
    return (int) number.bits();
  }

  /** What a key's word stands for. */
  <T> T word(Node parent, String key, Map<String, T> words) throws InputException {
    Node node = parent.get(key);
    String text = node.text().orElse("");
    T exact = words.get(text);
    if (exact != null) {
      return exact;
    }
    T meant = words.get(text.toLowerCase(Locale.ROOT));
    if (meant == null) {
      throw malformed(
          node,
          key
              + (node.isPresent() ? " is " + excerpt(text) : " is missing")
              + "; write one of "
              + new TreeSet<>(words.keySet()));
    }
    error(Code.BAD_STRUCTURE, node, "write the " + key + " in lower case");
    return meant;
  }
}
