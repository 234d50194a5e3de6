/**
 * Compiles sources in memory, and reads the compiler's trees and classes. Read {@link Javac} first.
 */
package io.github.witnesskit.replay.jvm.compile;
