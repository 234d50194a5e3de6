/**
 * Makes the constructs of a Java file, in one walk of its tree: calls, statements, full
 * expressions, branches, loops and functions. Read {@code Outlines} first.
 */
package io.github.witnesskit.source.java.outline;
