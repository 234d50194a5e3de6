package io.github.witnesskit.io;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ParallelTest {
  private static final List<Integer> ITEMS = IntStream.range(0, 1000).boxed().toList();

  @Test
  void keepsTheOrderAndLeavesNoThread() {
    assertThat(Parallel.map(ITEMS, 3, item -> item)).isEqualTo(ITEMS);
    List<Thread> workers = Parallel.begin(ITEMS, 3, item -> Thread.currentThread()).results();
    assertThat(
            workers.stream()
                .filter(Thread::isAlive)
                .filter(it -> !it.equals(Thread.currentThread())))
        .isEmpty();
  }

  @Test
  void throwsWhatTheFunctionThrows() {
    assertThrows(ArithmeticException.class, () -> Parallel.map(ITEMS, 2, item -> 1 / (item - 500)));
  }

  @Test
  void anInterruptIsKeptAndStopsNothing() {
    Thread.currentThread().interrupt();
    List<Integer> results = Parallel.map(ITEMS, 3, item -> item);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(results).isEqualTo(ITEMS);
  }
}
