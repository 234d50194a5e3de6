/**
 * Starts the child JVM, tells it what to run, and reads its log as a trace. Read {@link ChildJvm}
 * first.
 */
package io.github.witnesskit.replay.jvm.process;
