/** The classes that run beside the program in the child JVM. They use nothing but the JDK. */
package io.github.witnesskit.replay.child;
