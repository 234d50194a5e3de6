/**
 * Finds places in a task's sources: the waypoint of each event that a verifier reports, the place
 * of each claim, and the construct that a waypoint points at. It asks the source index, and knows
 * nothing of lint. Read {@link io.github.witnesskit.resolve.Resolver} first, and then {@code
 * EventResolver}.
 */
package io.github.witnesskit.resolve;
