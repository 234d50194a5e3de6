/**
 * Writes a witness as one path, or refuses one that no path can state. Read {@code WitnessWriter}
 * first.
 */
package io.github.witnesskit.graphml.write;
