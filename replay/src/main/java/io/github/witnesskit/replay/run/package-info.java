/**
 * What replay needs in both languages: a witness as a plan, a process to run it in, and the judging
 * of its trace.
 */
package io.github.witnesskit.replay.run;
