package io.github.witnesskit.yaml;

import io.github.witnesskit.FieldPlaces;
import java.util.List;

/**
 * A part of a proof as its file has it, before the language and version are known.
 *
 * @param formats the {@code format} of each of its expressions that has one of its own
 */
record Placed<T>(T part, FieldPlaces places, List<YamlNode> formats) {}
