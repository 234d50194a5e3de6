/** Replays C programs with the system's compiler. */
package io.github.witnesskit.replay.c;
