/**
 * Calls the system's C compiler to preprocess, compile and link. It knows nothing of probes. Start
 * at {@link io.github.witnesskit.replay.c.compiler.Cc}.
 */
package io.github.witnesskit.replay.c.compiler;
