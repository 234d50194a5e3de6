/**
 * Says what an edge of a GraphML witness can mean in the sources. In the model, an edge is a
 * waypoint whose location is a whole line. This package gives facts; lint, convert and replay each
 * decide what to do with them.
 *
 * <ul>
 *   <li>A plain edge has only a line, and is a {@code Waypoint.Visit}.
 *   <li>A control edge says which way a test goes, and is a {@code Branching}.
 *   <li>An edge to a sink excludes the runs that take it, and is a waypoint to avoid.
 *   <li>The edge into the violation node is the {@code Target}.
 * </ul>
 *
 * <p>Each tool cuts a line into operations in its own way: {@code x = f(y);} may be one edge, or
 * one each for the call, its result and the assignment.
 *
 * <p>Read {@link io.github.witnesskit.edge.Edge} first. {@code CurrentVisit} tells whether several
 * edges speak of one visit of their line, and {@code AssumedResults} which result an assumption
 * states.
 */
package io.github.witnesskit.edge;
