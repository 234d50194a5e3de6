/**
 * The expressions of assumptions, constraints and invariants, as far as C and Java are alike. Start
 * with {@link io.github.witnesskit.source.expression.PureExpression}. The packages {@code c} and
 * {@code java} parse one, and refuse it if it has a side effect.
 */
package io.github.witnesskit.source.expression;
