package io.github.witnesskit.graphml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Reading;
import io.github.witnesskit.graphml.spelling.Key;
import java.io.ByteArrayInputStream;
import java.util.Map;
import java.util.stream.Stream;

/** Declares the keys of GraphML documents, and reads such documents. */
final class Graphs {
  private Graphs() {}

  /** The element of each key that we know, on one line. */
  static String keys(Map<Key, String> defaults) {
    return Stream.of(Key.values())
        .map(
            key ->
                "<key id='%s' attr.name='%s' attr.type='%s'>%s</key>"
                    .formatted(
                        key.id,
                        key.attributeName,
                        key.type,
                        defaults.containsKey(key)
                            ? "<default>" + defaults.get(key) + "</default>"
                            : ""))
        .collect(joining());
  }

  static Reading read(String document) throws InputException {
    return new GraphmlFormat()
        .read(new ByteArrayInputStream(document.getBytes(UTF_8)), "w.graphml");
  }
}
