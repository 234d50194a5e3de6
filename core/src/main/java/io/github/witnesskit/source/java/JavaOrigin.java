package io.github.witnesskit.source.java;

/**
 * Where a construct comes from.
 *
 * @param node its number in {@link JavaTree#nodes}
 */
record JavaOrigin(JavaFile file, int node, JvmMethod method) {}
