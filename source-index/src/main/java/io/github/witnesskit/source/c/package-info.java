/**
 * The index of a C program, preprocessed or not: what each file holds, and which of its lines a
 * compiler means by a name and a number. Read {@code CFacts} first.
 */
package io.github.witnesskit.source.c;
