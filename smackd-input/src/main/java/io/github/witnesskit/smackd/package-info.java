/**
 * What SMACK reads and writes. {@link io.github.witnesskit.smackd.SmackTrace} reads its JSON and
 * turns it into a counterexample, and {@link io.github.witnesskit.smackd.InlineCalls} checks the
 * inline Boogie of a C program.
 */
package io.github.witnesskit.smackd;
