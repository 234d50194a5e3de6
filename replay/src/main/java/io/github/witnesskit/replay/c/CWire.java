package io.github.witnesskit.replay.c;

import io.github.witnesskit.Property;
import io.github.witnesskit.Value;
import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Instrumentation;
import io.github.witnesskit.replay.run.Probe;
import io.github.witnesskit.replay.run.Probe.Kind;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.replay.run.Script.Given;
import io.github.witnesskit.replay.run.Script.Guard;
import io.github.witnesskit.replay.run.Tape;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceLine;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Writes scripts and tapes as the words that runtime.c reads. */
final class CWire {
  private static final int HEADER_WORDS = 8;

  /** The key of a nondet call that the index does not show. */
  private record LineKey(SourceFile file, int number) {
    static LineKey of(SourceLine line) {
      return new LineKey(line.file(), line.number());
    }
  }

  /** A growing array of words. */
  private static final class WordList {
    int[] words = new int[256];
    int size = HEADER_WORDS;

    /** Returns the offset of the first. */
    int add(int... more) {
      if (size + more.length > words.length) {
        words = Arrays.copyOf(words, 2 * (size + more.length));
      }
      System.arraycopy(more, 0, words, size, more.length);
      size += more.length;
      return size - more.length;
    }

    int addList(IntStream items) {
      int[] all = items.toArray();
      int offset = add(all.length);
      add(all);
      return offset;
    }
  }

  private final Instrumentation request;

  /** A number for each call, or line, that a value can be given to. */
  private final Map<Object, Integer> keys = new HashMap<>();

  private final int[] places;

  CWire(Instrumentation request, CTables tables) {
    this.request = request;
    Map<Object, Integer> probes = new HashMap<>();
    for (int i = 0; i < request.probes().size(); i++) {
      Probe probe = request.probes().get(i);
      if (probe.kind() == Kind.RETURN || probe.kind() == Kind.UNSEEN_INPUT) {
        probes.put(key(probe.construct(), Optional.of(probe.line())), i);
      }
    }
    IntStream.Builder words = IntStream.builder();
    for (CTables.Whereabouts place : tables.places) {
      Object key = key(place.call(), place.line());
      keys.putIfAbsent(key, keys.size());
      words
          .add(keys.getOrDefault(key, -1))
          .add(probes.getOrDefault(key, -1))
          .add(place.call().isEmpty() ? 1 : 0);
    }
    places = words.build().toArray();
  }

  private static Object key(Optional<? extends Construct> call, Optional<SourceLine> line) {
    return call.isPresent() ? call.get() : line.isPresent() ? LineKey.of(line.get()) : "";
  }

  /** What a server reads first. In a clean run it keeps what the program prints. */
  byte[] script(Script script, Budget budget, boolean clean) {
    WordList out = new WordList();
    int none = out.add(0);
    int[] claims = new int[request.probes().size()];
    Arrays.fill(claims, none);
    Map<Integer, List<Check>> byProbe = new TreeMap<>();
    script
        .claims()
        .forEach(
            check -> byProbe.computeIfAbsent(check.probe(), key -> new ArrayList<>()).add(check));
    byProbe.forEach(
        (probe, checks) -> claims[probe] = out.addList(checks.stream().mapToInt(Check::condition)));
    IntStream.Builder segments = IntStream.builder();
    for (Script.Segment segment : script.segments()) {
      segments.add(out.addList(segment.avoid().stream().mapToInt(guard -> guard(guard, out))));
      segments.add(segment.follow().map(guard -> guard(guard, out)).orElse(0));
      segments.add(out.addList(segment.given().stream().mapToInt(given -> given(given, out))));
    }
    int[] header = {
      clean ? 1 : 0,
      budget.megabytes(),
      Budget.OPEN_INPUTS,
      request.property().orElseThrow().has(Property.Kind.VALID_MEMCLEANUP) ? 1 : 0,
      out.add(places),
      out.add(claims),
      out.add(segments.build().toArray()),
      script.segments().size() - 1
    };
    System.arraycopy(header, 0, out.words, 0, HEADER_WORDS);
    ByteBuffer bytes = ByteBuffer.allocate(4 + 4 * out.size).order(ByteOrder.nativeOrder());
    bytes.asIntBuffer().put(out.size).put(out.words, 0, out.size);
    return bytes.array();
  }

  /** What a server reads for each run. */
  static byte[] tape(Tape tape, Duration limit) {
    ByteBuffer bytes =
        ByteBuffer.allocate(24 + 16 * tape.inputs().size()).order(ByteOrder.nativeOrder());
    bytes.putInt(Math.toIntExact(limit.toMillis()));
    bytes.putInt(tape.inputs().size());
    tape.inputs().forEach(input -> bytes.putLong(input.bits()).putDouble(input.real()));
    return bytes.putLong(tape.rest().bits()).putDouble(tape.rest().real()).array();
  }

  private int given(Given given, WordList out) {
    int offset =
        out.add(
            keys.getOrDefault(key(given.call(), Optional.of(given.line())), -1), given.thread());
    out.add(halves(given.value().bits()));
    out.add(halves(Double.doubleToRawLongBits(given.value().real())));
    return offset;
  }

  private static int guard(Guard guard, WordList out) {
    String way = guard.way().orElse("");
    Optional<Value> value =
        way.equals("true") || way.equals("false")
            ? Optional.of(Value.of(way.equals("true") ? 1L : 0L))
            : Value.parse(Value.Type.LONG, way)
                .or(() -> Value.parse(Value.Type.UNSIGNED_LONG, way));
    int offset =
        out.add(
            guard.thread(),
            way.isEmpty() ? 0 : value.isPresent() ? 1 : way.equals("default") ? 2 : 3);
    out.add(halves(value.map(Value::bits).orElse(0L)));
    out.add(guard.starts(), guard.waits() ? 1 : 0, guard.joins() ? 1 : 0, guard.checks().size());
    guard.checks().forEach(check -> out.add(check.probe(), check.condition()));
    return offset;
  }

  private static int[] halves(long value) {
    ByteBuffer bytes = ByteBuffer.allocate(8).order(ByteOrder.nativeOrder()).putLong(value);
    return new int[] {bytes.getInt(0), bytes.getInt(4)};
  }
}
