/**
 * Makes the copy of a program that replay runs. It reports each {@code assert} and {@code throw},
 * and gives each statement and each nondet call a line of its own, so that a stack frame tells the
 * exact place. Read {@link ProgramDraft} first.
 */
package io.github.witnesskit.replay.jvm.copy;
