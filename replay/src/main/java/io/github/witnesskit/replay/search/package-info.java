/**
 * Looks for values of a program's open calls with which a run is wanted, in the same way for each
 * language. Read {@link io.github.witnesskit.replay.search.Search} first.
 */
package io.github.witnesskit.replay.search;
