/**
 * How keys, assumptions and Java's names are spelled, for reading and for writing. Read {@code Key}
 * first.
 */
package io.github.witnesskit.graphml.spelling;
