/**
 * Cuts C text into tokens, and tells what a keyword or a string literal means. Read {@code CLexer}
 * first.
 */
package io.github.witnesskit.source.c.lex;
