package io.github.witnesskit.replay.facts;

/**
 * A waypoint to follow that a run was seen to pass.
 *
 * <pre>{@code
 * for (PassedWaypoint passed : Replay.of(task).validate(witness).passed()) {
 *   System.out.println("passed " + witness.waypoints().get(passed.index()).location());
 * }
 * }</pre>
 *
 * @param index in {@code Witness.waypoints()}
 * @param segment the one that it ends, from 0
 * @param valuesBefore how many of the verdict's values the run had read by then, with the
 *     waypoint's own
 */
public record PassedWaypoint(int index, int segment, int valuesBefore) {}
