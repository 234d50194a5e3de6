/**
 * Rewrites a program's bytecode for the search, so that it reports its blocks and comparisons and
 * counts its steps. Read {@link MeteredProgram} first, then {@link MeteredMethod}. {@link
 * SharedThreads} and {@link StaticFields} say what one run may leave for the next.
 */
package io.github.witnesskit.replay.jvm.meter;
