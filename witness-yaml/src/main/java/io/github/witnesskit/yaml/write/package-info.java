/**
 * Writes a witness, or refuses one that the format cannot hold. Read {@code WitnessWriter} first.
 */
package io.github.witnesskit.yaml.write;
