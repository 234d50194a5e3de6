/**
 * Turns a witness, a run or a trace into a timeline: steps in words, each at its spot in the
 * source. It knows nothing of how they are displayed. Start with {@link
 * io.github.witnesskit.viewer.steps.Timelines}.
 */
package io.github.witnesskit.viewer.steps;
