/**
 * What each language's runtime is asked to do and reports: probes, a script of segments, inputs and
 * a trace. {@link io.github.witnesskit.replay.run.Script} states the rules of matching.
 */
package io.github.witnesskit.replay.run;
