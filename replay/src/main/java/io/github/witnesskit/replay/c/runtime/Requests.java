package io.github.witnesskit.replay.c.runtime;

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

/**
 * Writes scripts and tapes as the words that the runtime reads. runtime.c has a struct for each
 * layout, and says what its fields mean.
 */
final class Requests {
  /** What becomes of what the program prints. */
  enum Output {
    KEPT,
    DROPPED
  }

  private static final int HEADER_WORDS = 12;

  /** The greatest {@code unsigned}. */
  static final long MOST_STEPS = 0xFFFF_FFFFL;

  /** For a key or a probe that is not there. */
  private static final int ABSENT = -1;

  // runtime.c's enum way.
  private static final int ANY_WAY = 0;
  private static final int THIS_WAY = 1;
  private static final int DEFAULT_WAY = 2;
  private static final int NO_WAY = 3;

  // network.c's enum network.
  private static final int ALLOWED = 0;
  private static final int UNNAMED_BY_PROGRAM = 1;
  private static final int NAMED_BY_PROGRAM = 2;

  /** The key of all nondet calls outside the task. */
  private static final Object NOWHERE = new Object();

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
  private final int closedNetwork;

  Requests(Instrumentation request, Tables tables, boolean namesNetwork) {
    this.request = request;
    closedNetwork = namesNetwork ? NAMED_BY_PROGRAM : UNNAMED_BY_PROGRAM;
    Map<Object, Integer> probes = new HashMap<>();
    for (int i = 0; i < request.probes().size(); i++) {
      Probe probe = request.probes().get(i);
      if (probe.kind() == Kind.RETURN || probe.kind() == Kind.UNSEEN_INPUT) {
        probes.put(key(probe.construct(), Optional.of(probe.line())), i);
      }
    }
    IntStream.Builder words = IntStream.builder();
    for (Tables.Whereabouts place : tables.places) {
      Object key = key(place.call(), place.line());
      keys.putIfAbsent(key, keys.size());
      words
          .add(keys.getOrDefault(key, ABSENT))
          .add(probes.getOrDefault(key, ABSENT))
          .add(Tables.flag(place.call().isEmpty()));
    }
    places = words.build().toArray();
  }

  private static Object key(Optional<? extends Construct> call, Optional<SourceLine> line) {
    if (call.isPresent()) {
      return call.get();
    }
    if (line.isPresent()) {
      return LineKey.of(line.get());
    }
    return NOWHERE;
  }

  /**
   * What a server reads first: the number of words, a {@code struct header}, and the parts that it
   * points to.
   */
  byte[] script(Script script, Budget budget, Output output) {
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
      Tables.flag(output == Output.KEPT),
      budget.megabytes(),
      Budget.OPEN_INPUTS,
      Tables.flag(request.property().orElseThrow().has(Property.Kind.VALID_MEMCLEANUP)),
      Tables.flag(request.property().orElseThrow().has(Property.Kind.VALID_MEMTRACK)),
      budget.allowsNetwork() ? ALLOWED : closedNetwork,
      out.add(places),
      out.add(claims),
      out.add(segments.build().toArray()),
      script.segments().size() - 1,
      script.cycle().orElse(ABSENT),
      Tables.flag(script.segments().size() > 1 || !script.targets().isEmpty())
    };
    System.arraycopy(header, 0, out.words, 0, HEADER_WORDS);
    ByteBuffer bytes = ByteBuffer.allocate(4 + 4 * out.size).order(ByteOrder.nativeOrder());
    bytes.asIntBuffer().put(out.size).put(out.words, 0, out.size);
    return bytes.array();
  }

  /** What a server reads for each run. */
  static byte[] tape(Tape tape, Duration limit, long steps) {
    ByteBuffer bytes =
        ByteBuffer.allocate(32 + 16 * tape.inputs().size()).order(ByteOrder.nativeOrder());
    bytes.putInt(Math.toIntExact(limit.toMillis()));
    bytes.putInt((int) Math.min(steps, MOST_STEPS));
    bytes.putInt(Tables.flag(tape.takers() == Tape.Takers.ALL_INPUTS));
    bytes.putInt(tape.inputs().size());
    tape.inputs().forEach(input -> bytes.putLong(input.bits()).putDouble(input.real()));
    return bytes.putLong(tape.rest().bits()).putDouble(tape.rest().real()).array();
  }

  /** Adds a {@code struct given}, and returns its offset. */
  private int given(Given given, WordList out) {
    int offset =
        out.add(
            keys.getOrDefault(key(given.call(), Optional.of(given.line())), ABSENT),
            given.thread());
    out.add(halves(given.value().bits()));
    out.add(halves(Double.doubleToRawLongBits(given.value().real())));
    return offset;
  }

  /** Adds a {@code struct guard}, and returns its offset. */
  private static int guard(Guard guard, WordList out) {
    String way = guard.way().orElse("");
    Optional<Value> value = valueOf(way);
    int offset = out.add(guard.thread(), value.isPresent() ? THIS_WAY : wayWithoutValue(way));
    out.add(halves(value.map(Value::bits).orElse(0L)));
    out.add(
        guard.starts(), Tables.flag(guard.waits()), numberOf(guard.join()), guard.checks().size());
    guard.checks().forEach(check -> out.add(check.probe(), check.condition()));
    return offset;
  }

  /** What the controlling expression must be for a branch to go a way. */
  private static Optional<Value> valueOf(String way) {
    return switch (way) {
      case "true" -> Optional.of(Value.of(1L));
      case "false" -> Optional.of(Value.of(0L));
      default ->
          Value.parse(Value.Type.LONG, way).or(() -> Value.parse(Value.Type.UNSIGNED_LONG, way));
    };
  }

  /** As in runtime.c's {@code enum join}. */
  private static int numberOf(Script.Join join) {
    return switch (join) {
      case NEVER -> 0;
      case MAY -> 1;
      case MUST -> 2;
    };
  }

  private static int wayWithoutValue(String way) {
    return switch (way) {
      case "" -> ANY_WAY;
      case "default" -> DEFAULT_WAY;
      default -> NO_WAY;
    };
  }

  private static int[] halves(long value) {
    ByteBuffer bytes = ByteBuffer.allocate(8).order(ByteOrder.nativeOrder()).putLong(value);
    return new int[] {bytes.getInt(0), bytes.getInt(4)};
  }
}
