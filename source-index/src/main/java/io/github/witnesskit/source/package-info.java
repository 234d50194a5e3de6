/**
 * What the source index says of a program in either language: its files, and their constructs and
 * scopes. Start with {@link io.github.witnesskit.source.Construct}. The packages {@code java} and
 * {@code c} read programs, and {@code expression} and {@code literal} read pieces of code.
 */
package io.github.witnesskit.source;
