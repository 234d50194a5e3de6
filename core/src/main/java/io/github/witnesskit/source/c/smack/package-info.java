/**
 * Finds in a C source what a trace of SMACK leaves unsaid: the arguments of a call as they are
 * written, and the order of the calls in the arguments of a macro. Read {@code WrittenCalls} first.
 */
package io.github.witnesskit.source.c.smack;
