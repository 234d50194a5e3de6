/**
 * Finds places in a task's sources: the waypoint of each event that a verifier reports, the place
 * of each claim, and the construct that a waypoint points at. It asks the source index, and knows
 * nothing of lint. Read {@link io.github.witnesskit.resolve.Resolver} first, and then {@code
 * EventResolver}.
 *
 * <p>A <i>site</i> is the position that a verifier reports. A <i>construct</i> is a call, statement
 * or the like that the index has found. Its <i>anchor</i> is the character that a waypoint names,
 * such as a call's {@code )}. A call is <i>hidden</i> if a macro makes it, so that it has no such
 * character.
 */
package io.github.witnesskit.resolve;
