/**
 * The classes that run beside the program in the child JVM. Read {@link Runner} first, then {@link
 * Hooks}, which the program calls, and {@link Follower}, which has the script's rules.
 *
 * <p>They use nothing but the JDK, and have no lambdas, as linking the first one takes longer than
 * most tasks run.
 */
package io.github.witnesskit.replay.jvm.child;
