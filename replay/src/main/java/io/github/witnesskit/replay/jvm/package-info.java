/**
 * Replay's runtime for Java. It compiles a copy of the program in memory, and runs it in a child
 * JVM. The copy gives each statement and each nondet call a line of its own, so that a stack frame
 * tells the exact place.
 */
package io.github.witnesskit.replay.jvm;
