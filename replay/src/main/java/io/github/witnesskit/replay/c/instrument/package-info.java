/**
 * Adds probes and tracking to the text of a preprocessed C program. It starts no process. Start at
 * {@link io.github.witnesskit.replay.c.instrument.Instrumenter}, which shows one probe in full.
 */
package io.github.witnesskit.replay.c.instrument;
