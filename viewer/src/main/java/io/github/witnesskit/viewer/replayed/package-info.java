/**
 * What the caller knows of a run along a witness, for the viewer to show. Read {@link
 * io.github.witnesskit.viewer.replayed.RunProgress} first.
 */
package io.github.witnesskit.viewer.replayed;
