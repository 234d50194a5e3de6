package io.github.witnesskit.yaml;

import io.github.witnesskit.FieldPlaces;
import java.util.List;

/**
 * A part of a proof as its file has it, before the language and version are known.
 *
 * @param formats the nodes that state the formats of its expressions
 */
record Placed<T>(T part, FieldPlaces places, List<YamlNode> formats) {}
