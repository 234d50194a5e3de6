/**
 * Writes the C file that gives an unchanged program the values of a witness. Start at {@link
 * io.github.witnesskit.replay.c.harness.Harness}.
 */
package io.github.witnesskit.replay.c.harness;
