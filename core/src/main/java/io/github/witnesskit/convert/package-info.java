/**
 * Gives a witness that was read its exact places, so that either format can write it. It keeps the
 * set of runs that the witness means, or refuses.
 *
 * <p>Read {@link io.github.witnesskit.convert.Conversion} first, which lists the steps.
 */
package io.github.witnesskit.convert;
