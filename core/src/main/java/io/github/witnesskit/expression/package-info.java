/**
 * Parses the C and Java expressions of assumptions, constraints and invariants, and refuses those
 * that are not free of side effects.
 */
package io.github.witnesskit.expression;
