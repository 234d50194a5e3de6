package io.github.witnesskit.replay.c;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.Property;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Script;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.replay.run.Trace.Ending;
import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.source.SourceLine;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads what server.c reports of a run. */
final class CReports {
  private static final int REPORT_BYTES = 52;
  private static final int INPUT_BYTES = 20;
  private static final List<CStop> STOPS = List.of(CStop.values());
  private static final List<CNondetType> TYPES = List.of(CNondetType.values());

  private final Property property;
  private final DataModel model;
  private final CTables tables;
  private final Optional<String> alwaysOpen;

  CReports(Property property, DataModel model, CTables tables, Optional<String> alwaysOpen) {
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
        0);
  }

  /**
   * Reads the next report.
   *
   * @throws EOFException if the server has gone
   */
  Trace read(InputStream in, Script script, Budget budget) throws IOException {
    ByteBuffer report = bytes(in, REPORT_BYTES);
    int number = report.getInt();
    CStop stop = number >= 0 && number < STOPS.size() ? STOPS.get(number) : CStop.UNKNOWN;
    int argument = report.getInt();
    Optional<SourceLine> at = tables.at(report.getInt()).line();
    Check last = new Check(report.getInt(), report.getInt());
    int survived = report.getInt();
    int reached = report.getInt();
    int doubt = report.getInt();
    int thread = Math.max(report.getInt(), Script.Guard.ANY_THREAD);
    boolean threaded = report.getInt() != 0 || thread != 0;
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
    Ending ending = stop.ending(property);
    String text = describe(stop, argument, budget);
    List<Trace.Failure> failures =
        ending == Ending.VIOLATED
            ? List.of(
                new Trace.Failure(
                    at,
                    List.of(),
                    text,
                    List.of(),
                    count,
                    passed.size(),
                    thread,
                    threaded,
                    stop.violated()))
            : List.of();
    String detail =
        switch (ending) {
          case UNDEFINED -> "the run has undefined behaviour: " + text + CTables.describe(at);
          case TIMED_OUT, CUT -> text;
          default -> text + CTables.describe(at);
        };
    return new Trace(
        inputs,
        passed,
        survived,
        failures,
        ending,
        Optional.of(last).filter(check -> stop == CStop.LEFT || stop == CStop.CLAIM_BROKEN),
        detail,
        open(doubt, passed.size() == script.segments().size() - 1),
        output,
        reached);
  }

  private String describe(CStop stop, int argument, Budget budget) {
    return switch (stop) {
      case ERROR_CALLED, GAVE_UP -> tables.text(argument) + stop.text;
      case SIGNALLED -> stop.text + argument;
      case TIME -> budget.timeExceeded();
      case MEMORY -> budget.memoryExceeded();
      default -> stop.text;
    };
  }

  private Optional<String> open(int doubt, boolean inLastSegment) {
    if (doubt != 0) {
      return Optional.of(
          switch (doubt) {
            case -1 -> "a constraint has undefined behaviour";
            case -2 -> "a nondet function is called through a pointer";
            case -3 -> "validators differ on whether an abort leaks its blocks";
            default -> tables.text(doubt);
          });
    }
    return inLastSegment && CLinker.isMemorySafety(property)
        ? Optional.of("replay does not see each invalid access, and no lost block")
        : alwaysOpen;
  }

  private Trace.InputCall input(ByteBuffer calls) {
    CTables.Whereabouts place = tables.at(calls.getInt());
    int type = calls.getInt();
    boolean given = calls.getInt() != 0;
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
        type >= 0 && type < TYPES.size() ? value(TYPES.get(type), bits) : Optional.empty(),
        given);
  }

  private Optional<Value> value(CNondetType type, long bits) {
    if (type.isFloating()) {
      double real = Double.longBitsToDouble(bits);
      return Optional.of(type == CNondetType.FLOAT ? Value.of((float) real) : Value.of(real));
    }
    return type.fit(
        Value.ofBits(type.isSigned() ? Value.Type.LONG : Value.Type.UNSIGNED_LONG, bits), model);
  }

  private static ByteBuffer bytes(InputStream in, int count) throws IOException {
    byte[] bytes = in.readNBytes(Math.max(count, 0));
    if (bytes.length != count) {
      throw new EOFException();
    }
    return ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
  }
}
