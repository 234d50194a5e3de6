package io.github.witnesskit;

import io.github.witnesskit.testing.Arbitrary;
import java.util.List;
import java.util.stream.Stream;

/** Arbitrary values. */
final class Values {
  private Values() {}

  static List<Value> sample(long seed, int count) {
    Arbitrary arbitrary = new Arbitrary(seed);
    return Stream.generate(arbitrary::typedText)
        .limit(count)
        .map(
            typed ->
                Value.parse(Value.Type.named(typed.type()).orElseThrow(), typed.text())
                    .orElseThrow())
        .toList();
  }
}
