/**
 * Replay's runtime for Java. Read {@link JavaProgram} first; {@link JavaHarness} writes the files
 * that run a task without replay.
 *
 * <p>A run goes through the packages below. {@code copy} makes a copy of the sources in which a
 * stack frame tells the exact place, and {@code probe} adds the code that a witness needs. {@code
 * build} has {@code compile} turn that into classes. {@code process} starts a JVM for them, in
 * which {@code child} follows the script, and reads its log. {@code purity} says whether another
 * run could differ. For a search, {@code meter} makes the classes report what they compare.
 */
package io.github.witnesskit.replay.jvm;
