package io.github.witnesskit.source;

import java.util.Optional;

/**
 * An existing line of a file.
 *
 * @param character the one on it that is meant, if that is known
 */
public record SourceLine(SourceFile file, int number, Optional<Position> character) {}
