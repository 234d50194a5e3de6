/** Reads a witness, and notes the faults of its file. Read {@code WitnessReader} first. */
package io.github.witnesskit.yaml.read;
