package io.github.witnesskit.replay.jvm.copy;

import io.github.witnesskit.source.SourceFile;

/**
 * An {@code assert} or a {@code throw}, by offsets in its file.
 *
 * @param expression the start of its condition or its value
 * @param creates whether it is a {@code throw new}
 */
public record ThrowSite(
    SourceFile file, int statement, int expression, boolean isAssert, boolean creates) {}
