/**
 * Runs a plan, searches the open inputs, and judges the runs, in the same way for each language.
 * Read {@code Confirmation} first.
 */
package io.github.witnesskit.replay.monitor;
