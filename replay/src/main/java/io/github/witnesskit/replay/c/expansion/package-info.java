/**
 * Tells replay what a C program is once its macros are expanded. Read {@code ExpandedUnit} first.
 *
 * <p>{@code Marks} puts a mark before each construct, the preprocessor runs, and {@code Origins}
 * follows the marks back. {@code Evaluations} finds what C leaves open in each expression.
 */
package io.github.witnesskit.replay.c.expansion;
