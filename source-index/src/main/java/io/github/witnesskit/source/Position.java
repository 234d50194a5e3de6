package io.github.witnesskit.source;

/**
 * A character in a {@link SourceText}.
 *
 * @param line counts from 1
 * @param column counts code points from 1; a tab is one
 * @param offset the index into the text, in UTF-16 units
 */
public record Position(int line, int column, int offset) {}
