/**
 * Writes the code of one probe, as patches for the copy of a source. Read {@link ProbePatches}
 * first.
 */
package io.github.witnesskit.replay.jvm.probe;
