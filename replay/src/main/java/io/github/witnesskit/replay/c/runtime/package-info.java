/**
 * Runs a built C program and reads its reports. The other half is C, in this package's resources:
 * {@code runtime.c} has the layouts, and {@code monitor.c} the rules of matching. Start at {@link
 * io.github.witnesskit.replay.c.runtime.BuiltProgram}.
 */
package io.github.witnesskit.replay.c.runtime;
