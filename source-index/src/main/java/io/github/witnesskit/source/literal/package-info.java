/**
 * Typed values, and how Java and C spell them. Start with {@link
 * io.github.witnesskit.source.literal.Literal}.
 */
package io.github.witnesskit.source.literal;
