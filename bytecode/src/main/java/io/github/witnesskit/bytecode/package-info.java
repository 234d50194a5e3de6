/**
 * Makes call sites of what a JVM tool knows: {@link io.github.witnesskit.bytecode.ClassFiles} of a
 * bytecode offset, and {@link io.github.witnesskit.bytecode.Callers} of the running stack.
 */
package io.github.witnesskit.bytecode;
