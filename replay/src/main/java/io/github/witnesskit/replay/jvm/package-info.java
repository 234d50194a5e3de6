/** Replays Java programs in a child JVM. */
package io.github.witnesskit.replay.jvm;
