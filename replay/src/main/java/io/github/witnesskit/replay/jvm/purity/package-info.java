/** Tells whether a second run on the same inputs could differ. Read {@link Purity} first. */
package io.github.witnesskit.replay.jvm.purity;
