package io.github.witnesskit.replay.c.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.Property;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import io.github.witnesskit.replay.c.compiler.Sanitizers;
import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Observed;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.replay.run.Trace.Ending;
import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.task.TypedValues;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Reads what server.c reports of a run: a {@code struct report}, the probe that passed each
 * segment, a {@code struct input} for each nondet call, the program's output, a {@code struct
 * observed} and a {@code struct feedback}.
 */
final class Reports {
  private static final int REPORT_BYTES = 56;
  private static final int INPUT_BYTES = 24;

  // The runtime's own reasons why another run may differ, as runtime.c names them.
  private static final int NO_DOUBT = 0;
  private static final int UNDEFINED_CONDITION = -1;
  private static final int UNPLACED_INPUT = -2;
  private static final int ABORTED_WITH_BLOCKS = -3;
  private static final int TOO_MUCH_TO_TRACK = -4;
  private static final int BLOCKS_IN_THREADS = -5;
  private static final int STUB_MAY_KEEP_BLOCK = -6;

  private static final List<Stop> STOPS = List.of(Stop.values());
  private static final List<CNondetType> TYPES = List.of(CNondetType.values());

  private final Property property;
  private final DataModel model;
  private final Tables tables;
  private final Optional<String> alwaysOpen;

  Reports(Property property, DataModel model, Tables tables, Optional<String> alwaysOpen) {
    this.property = property;
    this.model = model;
    this.tables = tables;
    this.alwaysOpen = alwaysOpen;
  }

  /** For a run of which nothing is known. */
  static Trace lost(Ending ending, String detail) {
    return new Trace(
        List.of(),
        List.of(),
        0,
        List.of(),
        ending,
        Optional.empty(),
        detail,
        Optional.of(detail),
        "",
        Observed.NOTHING);
  }

  /**
   * Reads the next report.
   *
   * @throws EOFException if the server has gone
   */
  Trace read(InputStream in, Script script, Budget budget) throws IOException {
    ByteBuffer report = bytes(in, REPORT_BYTES);
    Stop stop = numbered(STOPS, report.getInt()).orElse(Stop.UNKNOWN);
    int argument = report.getInt();
    Optional<SourceLine> at = tables.at(report.getInt()).line();
    Check last = new Check(report.getInt(), report.getInt());
    int survived = report.getInt();
    int doubt = report.getInt();
    int thread = Math.max(report.getInt(), Script.Guard.ANY_THREAD);
    boolean threaded = report.getInt() != 0 || thread != 0;
    int inputsAfter = report.getInt();
    int passedAfter = report.getInt();
    int count = report.getInt();
    List<Integer> passed = new ArrayList<>();
    for (ByteBuffer probes = bytes(in, 4 * report.getInt()); probes.hasRemaining(); ) {
      passed.add(probes.getInt());
    }
    List<Trace.InputCall> inputs = new ArrayList<>(count);
    for (ByteBuffer calls = bytes(in, INPUT_BYTES * count); calls.hasRemaining(); ) {
      inputs.add(input(calls));
    }
    String output = new String(bytes(in, report.getInt()).array(), UTF_8);
    Observed observed = Observations.read(bytes(in, Observations.size(passed.size())), tables);
    Ending ending = stop.ending(property);
    String text = describe(stop, argument, budget);
    List<Trace.Failure> failures = List.of();
    if (ending == Ending.VIOLATED) {
      failures =
          List.of(
              new Trace.Failure(
                  at,
                  List.of(),
                  text,
                  List.of(),
                  before(count, inputsAfter),
                  before(passed.size(), passedAfter),
                  thread,
                  threaded,
                  stop.violated()));
    }
    String detail =
        switch (ending) {
          case UNDEFINED -> "the run has undefined behaviour: " + text + Tables.describe(at);
          case TIMED_OUT, CUT -> stop.isCrash() ? text + Tables.describe(at) : text;
          default -> text + Tables.describe(at);
        };
    return new Trace(
        inputs,
        passed,
        survived,
        failures,
        ending,
        Optional.of(last).filter(check -> stop.isAtCheck()),
        detail,
        doubt(doubt).or(() -> openWithoutDoubt(script, passed)),
        output,
        observed,
        Hints.read(in));
  }

  /** A run goes on after it has lost a block, to see whether it still frees that. */
  private static int before(int all, int afterViolation) {
    return 0 <= afterViolation && afterViolation <= all ? all - afterViolation : all;
  }

  private String describe(Stop stop, int argument, Budget budget) {
    return switch (stop) {
      case ERROR_CALLED, GAVE_UP -> tables.text(argument) + stop.text;
      case SIGNALLED -> stop.text + argument;
      case TIME -> budget.timeExceeded();
      case MEMORY -> budget.memoryExceeded();
      default -> stop.text;
    };
  }

  private Optional<String> doubt(int number) {
    return switch (number) {
      case NO_DOUBT -> Optional.empty();
      case UNDEFINED_CONDITION -> Optional.of("a constraint has undefined behaviour");
      case UNPLACED_INPUT -> Optional.of("a nondet function is called through a pointer");
      case ABORTED_WITH_BLOCKS ->
          Optional.of("validators differ on whether an abort leaks its blocks");
      case TOO_MUCH_TO_TRACK ->
          Optional.of("the run is too large to find where it may lose a block");
      case BLOCKS_IN_THREADS -> Optional.of("replay finds no lost block in a run with threads");
      case STUB_MAY_KEEP_BLOCK ->
          Optional.of("a name that has only a stub may keep the block that seems lost");
      default -> Optional.of(tables.text(number));
    };
  }

  private Optional<String> openWithoutDoubt(Script script, List<Integer> passed) {
    boolean inLastSegment = passed.size() == script.segments().size() - 1;
    if (inLastSegment && Sanitizers.isMemorySafety(property)) {
      return Optional.of("replay does not see each invalid access or lost block");
    }
    return alwaysOpen;
  }

  /** A program can write over its report, so any number may come back. */
  private static <T> Optional<T> numbered(List<T> all, int number) {
    if (number < 0 || number >= all.size()) {
      return Optional.empty();
    }
    return Optional.of(all.get(number));
  }

  private Trace.InputCall input(ByteBuffer calls) {
    Tables.Whereabouts place = tables.at(calls.getInt());
    int type = calls.getInt();
    boolean given = calls.getInt() != 0;
    boolean outside = calls.getInt() != 0;
    long bits = calls.getLong();
    Optional<SourceLine> line =
        place
            .call()
            .map(
                call ->
                    new SourceLine(call.file(), call.anchor().line(), Optional.of(call.anchor())))
            .or(
                () ->
                    place
                        .line()
                        .map(at -> new SourceLine(at.file(), at.number(), Optional.empty())));
    return new Trace.InputCall(
        line,
        place.call(),
        numbered(TYPES, type).flatMap(known -> value(known, bits)),
        given,
        outside,
        (byte) bits);
  }

  private Optional<Value> value(CNondetType type, long bits) {
    if (type.isFloating()) {
      double real = Double.longBitsToDouble(bits);
      return Optional.of(type == CNondetType.FLOAT ? Value.of((float) real) : Value.of(real));
    }
    return TypedValues.fit(
        type,
        Value.ofBits(type.isSigned() ? Value.Type.LONG : Value.Type.UNSIGNED_LONG, bits),
        model);
  }

  static ByteBuffer bytes(InputStream in, int count) throws IOException {
    byte[] bytes = in.readNBytes(Math.max(count, 0));
    if (bytes.length != count) {
      throw new EOFException();
    }
    return ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
  }
}
