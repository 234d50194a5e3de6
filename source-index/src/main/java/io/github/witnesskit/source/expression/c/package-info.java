/**
 * Parses the C expressions of a witness. Start with {@link
 * io.github.witnesskit.source.expression.c.CExpressions}.
 */
package io.github.witnesskit.source.expression.c;
