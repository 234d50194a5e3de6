package io.github.witnesskit.bytecode;

import io.github.witnesskit.bytecode.Instructions.Flow;
import io.github.witnesskit.bytecode.Instructions.Guard;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Finds the nondet calls of a method that are one call in its source. javac compiles a {@code
 * finally} into a handler that catches everything, and puts a copy wherever control leaves the code
 * that the handler guards.
 */
final class FinallyCopies {
  private final Instructions code;

  /** For the offset of a call, that of a later copy. */
  private final Map<Integer, Integer> later = new HashMap<>();

  FinallyCopies(Instructions code) {
    this.code = code;
    Map<Integer, BitSet> guarded = new TreeMap<>();
    for (Guard guard : code.guards) {
      // A handler guards its own first instructions too.
      int end = Math.min(guard.end(), guard.handler());
      if (guard.any() && guard.start() < end) {
        guarded.computeIfAbsent(guard.handler(), key -> new BitSet()).set(guard.start(), end);
      }
    }
    guarded.forEach(this::matchCopies);
  }

  /** The offset of a call's last copy, which may be its own. Those are in the order of the text. */
  int last(int call) {
    int last = call;
    for (Integer next = later.get(last); next != null; next = later.get(last)) {
      last = next;
    }
    return last;
  }

  private void matchCopies(int handler, BitSet guarded) {
    List<Integer> original = new ArrayList<>(code.calls.subMap(handler, endOf(handler)).keySet());
    if (original.isEmpty()) {
      return;
    }
    BitSet exits = exits(guarded);
    for (int exit = exits.nextSetBit(0);
        exit >= 0 && exit < handler;
        exit = exits.nextSetBit(exit + 1)) {
      List<Integer> copy =
          code.calls.subMap(exit, handler).keySet().stream().limit(original.size()).toList();
      if (areAlike(original, copy)) {
        for (int i = 0; i < copy.size(); i++) {
          join(last(original.get(i)), last(copy.get(i)));
        }
      }
    }
  }

  /** A handler ends where code begins that can be reached without it. */
  private int endOf(int handler) {
    int end = Integer.MAX_VALUE;
    for (Flow jump : code.jumps) {
      if (jump.from() < handler && jump.to() > handler) {
        end = Math.min(end, jump.to());
      }
    }
    for (Guard guard : code.guards) {
      if (guard.start() < handler && guard.handler() > handler) {
        end = Math.min(end, guard.handler());
      }
    }
    return end;
  }

  private BitSet exits(BitSet guarded) {
    BitSet exits = new BitSet();
    for (Flow jump : code.jumps) {
      if (guarded.get(jump.from())) {
        exits.set(jump.to());
      }
    }
    for (Guard guard : code.guards) {
      Integer last = code.previous.get(guard.end());
      if (last != null && guarded.get(last)) {
        exits.set(guard.end());
      }
      // javac does not guard an empty catch, which goes straight on to its copy.
      if (guarded.get(guard.start())) {
        exits.set(guard.handler());
      }
    }
    exits.andNot(guarded);
    return exits;
  }

  private boolean areAlike(List<Integer> original, List<Integer> copy) {
    boolean alike = original.size() == copy.size();
    for (int i = 0; alike && i < copy.size(); i++) {
      alike =
          Objects.equals(code.calls.get(original.get(i)), code.calls.get(copy.get(i)))
              && Objects.equals(code.lines.get(original.get(i)), code.lines.get(copy.get(i)));
    }
    return alike;
  }

  private void join(int one, int other) {
    if (one != other) {
      later.put(Math.min(one, other), Math.max(one, other));
    }
  }
}
