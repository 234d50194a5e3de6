/**
 * Compiles the copy of a program with as many probes as fit. Read {@link Build} first, then {@link
 * Probing}.
 */
package io.github.witnesskit.replay.jvm.build;
