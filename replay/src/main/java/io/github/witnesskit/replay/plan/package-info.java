/**
 * Turns a witness into the probes to build into the program, and the script that a run must follow.
 * It is the same for each language, and runs nothing.
 *
 * <p>Read {@link io.github.witnesskit.replay.plan.Plan} first, which walks through an example. A
 * correctness witness has a {@code ProofPlan}.
 */
package io.github.witnesskit.replay.plan;
