/**
 * Tells replay what a C program is once its macros are expanded. Read {@code ExpandedUnit} first.
 *
 * <p>{@code Marks} puts a mark before each construct, the preprocessor runs, and {@code Origins}
 * follows the marks back. {@code Closed} lists what is the same in each run. {@code TermReader}
 * holds each expression against that list, and {@code Declarations} the code that has no probe.
 */
package io.github.witnesskit.replay.c.expansion;
