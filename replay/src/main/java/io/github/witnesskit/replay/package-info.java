/**
 * Runs a program along a witness or on plain values. Start at {@link
 * io.github.witnesskit.replay.Replay}.
 */
package io.github.witnesskit.replay;
