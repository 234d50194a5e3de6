/**
 * What a verdict tells of the parts of its witness, for a program or a page to show. Read {@link
 * io.github.witnesskit.replay.facts.Departure} first.
 */
package io.github.witnesskit.replay.facts;
