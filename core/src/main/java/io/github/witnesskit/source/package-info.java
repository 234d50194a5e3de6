/**
 * The source index, which is the only code that reads a program. This package has the task's files
 * and the questions; {@code source.java} and {@code source.c} have the answers.
 */
package io.github.witnesskit.source;
