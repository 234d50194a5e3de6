/**
 * The part of replay that is the same for each language: it turns a witness into probes and a
 * script, searches the open inputs, and judges the runs.
 */
package io.github.witnesskit.replay.monitor;
