/**
 * Makes the values of a failing run fewer and simpler, in either language. Start at {@link
 * io.github.witnesskit.replay.shrink.Shrinker}.
 */
package io.github.witnesskit.replay.shrink;
