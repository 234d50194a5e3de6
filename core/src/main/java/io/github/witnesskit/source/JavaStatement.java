package io.github.witnesskit.source;

import java.util.Set;

/**
 * A statement other than a block, a field with its initialiser, or the expression that is a
 * lambda's body. All that is said of it leaves out the statements nested in it.
 *
 * @param end its last character
 * @param lines the lines on which its own parts start or end
 * @param raises the simple names of the throwables that it can raise itself, or creates
 * @param calls the names of the methods that it calls, other than the Verifier's
 * @param isThrow whether it is a {@code throw}
 */
public record JavaStatement(
    Position start,
    Position end,
    JavaScope scope,
    Set<Integer> lines,
    Set<String> raises,
    Set<String> calls,
    boolean isThrow) {}
