package io.github.witnesskit.replay.jvm.process;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Value;
import io.github.witnesskit.replay.jvm.build.Build;
import io.github.witnesskit.replay.jvm.child.Wire;
import io.github.witnesskit.replay.jvm.child.Wire.Cause;
import io.github.witnesskit.replay.jvm.child.Wire.LogEntry;
import io.github.witnesskit.replay.jvm.compile.Stubs;
import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Feedback;
import io.github.witnesskit.replay.run.Observed;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.replay.run.Trace.Ending;
import io.github.witnesskit.replay.run.Trace.Failure;
import io.github.witnesskit.replay.run.Trace.InputCall;
import io.github.witnesskit.source.SourceLine;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** Reads the log of a run, which may break off at any byte. */
final class RunLog {
  /** A status from here on is that of a signal. */
  private static final int SIGNALS = 128;

  private static final List<LogEntry> ENTRIES = List.of(LogEntry.values());

  private final Build build;
  private final Budget budget;
  private final List<InputCall> inputs = new ArrayList<>();

  /** The calls of one site share their place. */
  private final Map<Long, InputCall> firstAt = new HashMap<>();

  private final List<Integer> passed = new ArrayList<>();
  private final List<Failure> failures = new ArrayList<>();
  private final List<Integer> inputsBefore = new ArrayList<>();
  private final Map<String, Value> variables = new LinkedHashMap<>();
  private final Map<Check, String> faults = new LinkedHashMap<>();
  private OptionalInt avoided = OptionalInt.empty();
  private Optional<Observed.Choice> choice = Optional.empty();
  private Optional<Failure> death = Optional.empty();
  private Optional<String> doubt = Optional.empty();
  private Optional<Check> last = Optional.empty();
  private int @Nullable [] loaded;
  private @Nullable Ending ending;
  private Feedback feedback = Feedback.NONE;
  private String detail = "";
  private int survived;
  private boolean hasStarted;
  private boolean isReady;

  RunLog(Build build, Budget budget, InputStream log) throws IOException {
    this.build = build;
    this.budget = budget;
    DataInputStream in = new DataInputStream(log);

    try {
      for (int entry = in.read(); entry >= 0; entry = in.read()) {
        read(ENTRIES.get(entry), in);
      }
    } catch (EOFException end) {
      // Each whole record counts.
    }
  }

  boolean hasStarted() {
    return hasStarted;
  }

  boolean isReady() {
    return isReady;
  }

  void endUnlessEnded(Ending how, String words) {
    if (ending == null) {
      ending = how;
      detail = words;
    }
  }

  /** Takes in that the JVM is gone, which is the program's doing only if it can halt. */
  void halted(int status) {
    if (status < SIGNALS && build.purity().canHalt()) {
      endUnlessEnded(Ending.FINISHED, exited(status));
    } else {
      endUnlessEnded(Ending.CUT, "the JVM ended with status " + status);
    }
  }

  Trace trace(String output) {
    Optional<String> open = doubt.or(() -> build.purity().open(loaded));
    return new Trace(
        inputs,
        passed,
        survived,
        failures,
        requireNonNull(ending),
        last,
        detail,
        open,
        output,
        new Observed(inputsBefore, avoided, choice, variables, faults),
        feedback);
  }

  private void read(LogEntry entry, DataInput in) throws IOException {
    switch (entry) {
      case STARTED -> hasStarted = true;
      case INPUT -> inputs.add(readInput(in));
      case PASSED -> {
        passed.add(in.readInt());
        inputsBefore.add(inputs.size());
      }
      case CLAIM_THREW ->
          faults.put(new Check(in.readInt(), in.readInt()), "it threw " + in.readUTF());
      case VARIABLE -> variables.put(in.readUTF(), readValue(Stubs.typeOf(in.readInt()), in));
      case AVOIDED -> avoided = OptionalInt.of(in.readInt());
      case CHOICE -> choice = Optional.of(new Observed.Choice(in.readLong(), in.readBoolean()));
      case FAILURE -> {
        Culprit culprit = new Culprit(build, in);
        failures.add(culprit.failure());
        doubt = doubt.or(culprit::doubt);
      }
      case DEATH -> death = Optional.of(new Culprit(build, in).failure());
      case MESSAGE -> {
        String message = in.readUTF();
        failures.add(Culprit.withMessage(failures.remove(failures.size() - 1), message));
      }
      case DOUBT -> doubt = Optional.of(in.readUTF());
      case READINGS -> feedback = readFeedback(in);
      case END -> readEnd(in);
      case READY -> isReady = true;
    }
  }

  private static Feedback readFeedback(DataInput in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    ByteBuffer readings = ByteBuffer.wrap(bytes);
    long steps = readings.getLong();
    int comparisons = readings.getInt();
    Feedback feedback = new Feedback(steps, 0, comparisons);
    Wire.Operands[] kinds = Wire.Operands.values();
    for (int i = 0; i < comparisons; i++) {
      int site = readings.getInt();
      int visit = readings.getInt();
      int part = readings.getInt();
      Feedback.Kind kind = kindOf(kinds[readings.get()]);
      long left = readings.getLong();
      long right = readings.getLong();
      int calls = readings.getInt();
      int segments = readings.getInt();
      feedback.addComparison(site, visit, part, kind, left, right, calls, segments);
    }
    while (readings.hasRemaining()) {
      feedback.addBlock(readings.getInt(), readings.getInt());
    }
    return feedback;
  }

  private static Feedback.Kind kindOf(Wire.Operands operands) {
    return switch (operands) {
      case INT32 -> Feedback.Kind.INT32;
      case INT64 -> Feedback.Kind.INT64;
      case FLOAT -> Feedback.Kind.FLOAT;
      case CHARACTER -> Feedback.Kind.CHARACTER;
      case LENGTH -> Feedback.Kind.LENGTH;
    };
  }

  private InputCall readInput(DataInput in) throws IOException {
    long site = in.readLong();
    Value.Type type = Stubs.typeOf(in.readInt());
    boolean given = in.readBoolean();
    Value value = readValue(type, in);
    InputCall first = firstAt.get(site);
    if (first != null) {
      return new InputCall(first.line(), first.call(), Optional.of(value), given);
    }
    first = new InputCall(build.lineAt(site), build.callAt(site), Optional.of(value), given);
    firstAt.put(site, first);
    return first;
  }

  private static Value readValue(Value.Type type, DataInput in) throws IOException {
    long bits = in.readLong();
    double real = in.readDouble();
    String text = Wire.readText(in);
    return switch (type) {
      case BOOLEAN -> Value.of(bits != 0);
      case BYTE -> Value.of((byte) bits);
      case SHORT -> Value.of((short) bits);
      case CHAR -> Value.of((char) bits);
      case INT -> Value.of((int) bits);
      case FLOAT -> Value.of((float) real);
      case DOUBLE -> Value.of(real);
      case STRING -> Value.of(text);
      default -> Value.of(bits);
    };
  }

  private void readEnd(DataInput in) throws IOException {
    Cause cause = Cause.valueOf(in.readUTF());
    long number = in.readLong();
    int condition = in.readInt();
    String text = in.readUTF();
    survived = in.readInt();
    loaded = Wire.readInts(in);
    switch (cause) {
      case RETURNED -> endUnlessEnded(Ending.FINISHED, returned());
      case EXITED -> endUnlessEnded(Ending.FINISHED, exited(number));
      case ASSUME_FAILED ->
          endUnlessEnded(Ending.FINISHED, "an assume failed" + at(build.lineAt(number)));
      case VIOLATED -> endUnlessEnded(Ending.VIOLATED, "the program violated the property");
      case LEFT -> endUnlessEnded(Ending.LEFT, "the run left the witness");
      case CLAIM_BROKEN -> endUnlessEnded(Ending.CLAIM_BROKEN, "a claim does not hold");
      case TIMED_OUT ->
          endUnlessEnded(Ending.TIMED_OUT, text.isEmpty() ? budget.timeExceeded() : text);
      case CUT -> endUnlessEnded(Ending.CUT, text);
    }
    boolean endedAtProbe =
        switch (cause) {
          case LEFT, CLAIM_BROKEN -> true;
          case CUT -> number >= 0;
          default -> false;
        };
    if (endedAtProbe) {
      last = Optional.of(new Check((int) number, condition));
    }
  }

  private String returned() {
    return death
        .map(
            died ->
                died.throwable().get(0)
                    + at(died.at())
                    + " ended a thread, which the property allows")
        .orElse("the program ended without a violation");
  }

  private static String exited(long status) {
    return "the program exited with status " + status + " and no violation";
  }

  private static String at(Optional<SourceLine> place) {
    return place.map(line -> " at " + Place.of(line.file().name(), line.number())).orElse("");
  }
}
