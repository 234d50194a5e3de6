/**
 * Says what an edge of a GraphML witness can mean in the sources. In the model, an edge is a
 * waypoint whose location is a whole line. This package gives facts; lint, convert and replay each
 * decide what to do with them.
 *
 * <p>Read {@link io.github.witnesskit.edge.Edge} first. {@code CurrentVisit} tells whether several
 * edges speak of one visit of their line, and {@code AssumedResults} which result an assumption
 * states.
 */
package io.github.witnesskit.edge;
