package io.github.witnesskit.source.c;

import io.github.witnesskit.source.Outline;
import java.util.Map;

/**
 * What was read of one C file.
 *
 * @param possibleMacros by their offsets, the uses of names that are macros or may be those of an
 *     unread header. Each is given as the nondet call that it would hide
 */
record CUnit(Outline outline, CNames names, Map<Integer, CCall> possibleMacros) {}
