/**
 * Parses the Java expressions of a witness. Start with {@link
 * io.github.witnesskit.source.expression.java.JavaExpressions}.
 */
package io.github.witnesskit.source.expression.java;
