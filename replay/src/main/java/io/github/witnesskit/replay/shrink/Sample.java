package io.github.witnesskit.replay.shrink;

import io.github.witnesskit.Value;
import io.github.witnesskit.replay.run.Trace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A run that fails, with what its nondet calls returned until then. */
final class Sample {
  final Trace trace;
  final Trace.Failure failure;
  final List<Value> values = new ArrayList<>();

  /** For each value a number, which is equal for calls at the same place. */
  private final int[] sites;

  Sample(Trace trace, Trace.Failure failure) {
    this.trace = trace;
    this.failure = failure;
    sites = new int[failure.inputs()];
    Map<List<Object>, Integer> numbers = new HashMap<>();
    for (int i = 0; i < sites.length; i++) {
      Trace.InputCall input = trace.inputs().get(i);
      values.add(input.value().orElse(Value.of(0)));
      sites[i] =
          numbers.computeIfAbsent(List.of(input.line(), input.call()), key -> numbers.size());
    }
  }

  int size() {
    return sites.length;
  }

  int site(int index) {
    return sites[index];
  }

  /** Fewer values are smaller, and of as many the first that differs decides. */
  boolean isSmallerThan(Sample other) {
    int order = Integer.compare(size(), other.size());
    for (int i = 0; order == 0 && i < size(); i++) {
      order = Simplicity.ORDER.compare(values.get(i), other.values.get(i));
    }
    return order < 0;
  }
}
