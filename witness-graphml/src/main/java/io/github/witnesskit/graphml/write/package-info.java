/**
 * Writes a witness as one path, or refuses one that no path can state. Read {@code GraphWriter}
 * first.
 */
package io.github.witnesskit.graphml.write;
