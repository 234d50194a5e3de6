/**
 * What the expressions of a witness may say where they stand: which keywords, names, ghosts and
 * predicates. Start with {@link io.github.witnesskit.expression.Usage}. The source index has the
 * grammars.
 */
package io.github.witnesskit.expression;
