/**
 * Replays C programs with the system's compiler. Start at {@link
 * io.github.witnesskit.replay.c.CProgram}. Its {@code ProgramBuild} leads a task through the
 * packages below: {@code compiler} preprocesses it, {@code instrument} adds the probes, {@code
 * compiler} compiles and links it, and {@code runtime} runs it. {@code harness} needs no build.
 */
package io.github.witnesskit.replay.c;
