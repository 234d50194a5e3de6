/**
 * The classes that run beside the program in the child JVM. They use nothing but the JDK, and have
 * no lambdas, as linking the first one takes longer than most tasks run.
 */
package io.github.witnesskit.replay.jvm.child;
