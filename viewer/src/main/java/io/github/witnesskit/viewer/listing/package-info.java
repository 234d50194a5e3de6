/**
 * Prints a timeline for a terminal. Start with {@link io.github.witnesskit.viewer.listing.Listing}.
 */
package io.github.witnesskit.viewer.listing;
