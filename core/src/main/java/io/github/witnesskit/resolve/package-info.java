/**
 * Turns what was reported, or read from a witness, into waypoints at exact places. It asks the
 * source index, and is the same for both languages.
 */
package io.github.witnesskit.resolve;
