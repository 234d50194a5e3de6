package io.github.witnesskit.yaml.read;

import static io.github.witnesskit.text.Printable.excerpt;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Value;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.yaml.document.Node;
import io.github.witnesskit.yaml.version.FormatVersion;
import java.util.HashMap;
import java.util.LinkedHashMap;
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

  /** The first null of each key. How bad it is depends on the version, which may come later. */
  private final Map<String, Place> nulls = new LinkedHashMap<>();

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

  /** The schemas allow unknown keys, but JLiSA-Wit refuses them. A known key has no null. */
  void allowKeys(Node node, Set<String> known) {
    if (node instanceof Node.Mapping mapping) {
      for (Map.Entry<String, Node> entry : mapping.entries().entrySet()) {
        String key = entry.getKey();
        if (!known.contains(key)) {
          warning(
              Code.UNKNOWN_KEY,
              node.get(key),
              "the key " + excerpt(key) + " is ignored; check its spelling");
        } else if (!entry.getValue().isPresent() && !key.equals("parameters")) {
          // Only a predicate's parameters are null in the official examples.
          nulls.putIfAbsent(key, placeOf(entry.getValue()));
        }
      }
    }
  }

  /** The schemas of 2.0 and 2.1 allow no null. Those of later versions are not known. */
  void reportNulls(Optional<FormatVersion> version) {
    boolean hasKnownSchema = version.isPresent() && version.get().isBefore(FormatVersion.V2_2);
    Severity severity = hasKnownSchema ? Severity.ERROR : Severity.WARNING;
    List<Diagnostic> earlier = findings.list();
    for (Map.Entry<String, Place> found : nulls.entrySet()) {
      String key = found.getKey();
      boolean isReportedAsMissing =
          earlier.stream()
              .anyMatch(
                  said ->
                      said.kind() == Code.MISSING_METADATA
                          && said.place().equals(found.getValue()));
      if (!isReportedAsMissing) {
        findings.add(
            new Diagnostic(
                severity,
                Code.BAD_STRUCTURE,
                found.getValue(),
                key + " is null, which WitnessLint fails; give it a value, or remove the key"));
      }
    }
  }

  /** Notes a scalar that is meant as text, and that YAML 1.1 reads as something else. */
  void requireQuotes(Node node, String what) {
    if (node instanceof Node.Scalar scalar && !scalar.isString()) {
      error(Code.NOT_A_STRING, node, what + " must be a string; put it in quotes");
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
    } else if (hasMisleadingZero(node.text().orElse(""))) {
      error(Code.BAD_STRUCTURE, node, "YAML 1.1 reads no decimal number after a 0; remove that");
    }
    return (int) number.bits();
  }

  /** To WitnessLint, 021 is 17 and 08 is a string. Only 07 is what it seems. */
  private static boolean hasMisleadingZero(String number) {
    return number.startsWith("0") && number.matches("0\\d++") && !number.matches("0++[1-7]?+");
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
