/**
 * Writes the C file that gives an unchanged program the values of a witness. Start at {@link
 * io.github.witnesskit.replay.c.harness.HarnessSource}.
 */
package io.github.witnesskit.replay.c.harness;
