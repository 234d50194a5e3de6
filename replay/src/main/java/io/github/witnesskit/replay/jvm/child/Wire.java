package io.github.witnesskit.replay.jvm.child;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the parent and the child agree on. */
public final class Wire {
  /** The kinds of record in the log of a run. */
  public enum LogEntry {
    STARTED,
    INPUT,
    PASSED,
    /** A violation. */
    FAILURE,
    /** A throwable that ended a thread, and that the property allows. */
    DEATH,
    /** The message of the throwable in the record before. */
    MESSAGE,
    /** A claim threw, for the first time. */
    CLAIM_THREW,
    /** A variable of the condition at which the run ends. */
    VARIABLE,
    /** The guard to avoid at which the run ends. */
    AVOIDED,
    /** How the branch went at which the run ends. */
    CHOICE,
    /** Why a miss of the target proves nothing. */
    DOUBT,
    /** What the meter has seen, in a search's build. */
    READINGS,
    END,
    /** The child can take another run. */
    READY
  }

  /** What a JVM is started for. */
  public enum Use {
    /** It ends with its first run, and the trace has the program's output. */
    ONE_RUN,
    /** It serves one tape after another, and drops the program's output. */
    MANY_RUNS,
    /** The same for a program that calls {@link Meter}. Its log is a {@link MappedLog}. */
    SEARCH
  }

  /** What a run may leave in a class. */
  public enum State {
    /** Its static fields are constants, and nobody can tell when it is initialised. */
    NONE,
    /** Its method {@link Wire#RESET} makes it as new. */
    RESETTABLE,
    LASTING
  }

  /** The kinds of comparison that Java has, by their names in {@code Feedback.Kind}. */
  public enum Operands {
    INT32,
    INT64,
    FLOAT,
    CHARACTER,
    LENGTH
  }

  /** Why a run ended. */
  public enum Cause {
    RETURNED,
    EXITED,
    ASSUME_FAILED,
    VIOLATED,
    LEFT,
    CLAIM_BROKEN,
    TIMED_OUT,
    CUT
  }

  /** The name of a method that a search's build adds. No Java source can declare it. */
  public static final String RESET = "reset-fields";

  /** The site of a nondet call that no line of the task makes. */
  public static final long NO_SITE = Long.MIN_VALUE;

  /** In place of the number of a probe, a call, or an {@code assert} or {@code throw}. */
  public static final int NONE = -1;

  /** The condition that always holds. */
  public static final int ANY = -1;

  /** The exit status if replay's own machinery fails. Like that of a signal, it is above 127. */
  static final int BROKEN = 255;

  private Wire() {}

  /** The site of a line. It is negative, while that of a direct call is the call's number. */
  public static long siteOf(int file, int line) {
    return ~((long) file << Integer.SIZE | line);
  }

  public static int fileOf(long site) {
    return (int) (~site >> Integer.SIZE);
  }

  public static int lineOf(long site) {
    return (int) ~site;
  }

  /** Unlike {@code writeUTF}, this takes any length. */
  public static void writeText(@Nullable String text, DataOutput out) throws IOException {
    if (text == null) {
      out.writeInt(NONE);
      return;
    }
    out.writeInt(text.length());
    out.writeChars(text);
  }

  public static @Nullable String readText(DataInput in) throws IOException {
    int length = in.readInt();
    if (length == NONE) {
      return null;
    }
    char[] text = new char[length];
    for (int i = 0; i < length; i++) {
      text[i] = in.readChar();
    }
    return new String(text);
  }

  public static void writeInts(List<Integer> numbers, DataOutput out) throws IOException {
    out.writeInt(numbers.size());
    for (int number : numbers) {
      out.writeInt(number);
    }
  }

  public static int[] readInts(DataInput in) throws IOException {
    int[] numbers = new int[in.readInt()];
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = in.readInt();
    }
    return numbers;
  }
}
