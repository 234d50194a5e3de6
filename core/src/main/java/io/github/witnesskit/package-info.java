/**
 * The witness model, and the entry points that use it: {@link io.github.witnesskit.Witnesses}
 * writes a witness, and {@link io.github.witnesskit.Lint} checks one.
 */
package io.github.witnesskit;
