package io.github.witnesskit.source;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What witnesses need of a C source. Offsets are those of its {@link SourceText}.
 *
 * <p>A <i>unit</i> is what a target can point at: a statement, or a full expression in a
 * declaration or condition. The closing brace of a {@code main} that can end there is one too.
 */
public final class COutline {
  /** A function's definition, and the offsets of the braces around its body. */
  public record Function(String name, int open, int close) {}

  private final NavigableMap<Integer, CCall> calls;
  private final NavigableMap<Integer, Function> functions;
  private final Map<String, CNondetType> declared;

  /** From each of these offsets on, the tokens belong to the unit at the same index, or to -1. */
  private final int[] stretches;

  private final int[] units;

  COutline(
      NavigableMap<Integer, CCall> calls,
      NavigableMap<Integer, Function> functions,
      Map<String, CNondetType> declared,
      int[] stretches,
      int[] units) {
    this.calls = calls;
    this.functions = functions;
    this.declared = declared;
    this.stretches = stretches;
    this.units = units;
  }

  /** The calls of nondet functions and {@code reach_error}, in the order of the text. */
  public List<CCall> calls() {
    return List.copyOf(calls.values());
  }

  /** The calls of which a part lies from one offset up to another, in the order of the text. */
  public List<CCall> calls(int from, int to) {
    Integer earlier = calls.lowerKey(from);
    return calls.subMap(earlier == null ? from : earlier, to).values().stream()
        .filter(call -> call.end().offset() >= from)
        .toList();
  }

  /** What a nondet function returns, as its name tells or else its declaration in this file. */
  public Optional<CNondetType> typeOf(String function) {
    return CNondetType.of(function).or(() -> Optional.ofNullable(declared.get(function)));
  }

  /** The function whose body holds a character. */
  public Optional<Function> functionAt(int offset) {
    return Optional.ofNullable(functions.floorEntry(offset))
        .map(Map.Entry::getValue)
        .filter(function -> offset <= function.close);
  }

  /** The start of the innermost unit that a character is part of, or -1. */
  public int unitAt(int offset) {
    int index = firstStretchFrom(offset + 1) - 1;
    return index < 0 ? -1 : units[index];
  }

  /** The starts of the units that begin from one offset up to another. */
  public IntStream unitsStarting(int from, int to) {
    return IntStream.range(firstStretchFrom(from), firstStretchFrom(to))
        .filter(index -> units[index] == stretches[index])
        .map(index -> units[index]);
  }

  private int firstStretchFrom(int offset) {
    int found = Arrays.binarySearch(stretches, offset);
    return found < 0 ? -found - 1 : found;
  }
}
