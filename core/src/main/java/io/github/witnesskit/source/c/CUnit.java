package io.github.witnesskit.source.c;

import io.github.witnesskit.source.Outline;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * What was read of one C file.
 *
 * @param possibleMacros by their offsets, the uses of names that are macros or may be those of an
 *     unread header. Each is given as the nondet call that it would hide
 */
record CUnit(Outline outline, CNames names, Map<Integer, CCall> possibleMacros) {
  /** Those of the possible macros that are not in the arguments of another. */
  NavigableMap<Integer, CCall> outermostMacros() {
    NavigableMap<Integer, CCall> outermost = new TreeMap<>();
    int end = 0;
    for (CCall use : new TreeMap<>(possibleMacros).values()) {
      if (use.start >= end) {
        outermost.put(use.start, use);
        end = use.end;
      }
    }
    return outermost;
  }
}
