/**
 * The rules that a witness must meet in every format, alone and against its sources. They serve a
 * witness that was read and one that is being written. Read {@link
 * io.github.witnesskit.lint.WitnessRules} first.
 */
package io.github.witnesskit.lint;
