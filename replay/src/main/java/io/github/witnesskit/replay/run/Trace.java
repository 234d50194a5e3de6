package io.github.witnesskit.replay.run;

import io.github.witnesskit.io.Lines;
import io.github.witnesskit.source.SourceFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * What a run did, read from the log of the child JVM or the C harness. A line of the log is a word,
 * and for most words then the numbers of a file, a line and a column.
 */
public final class Trace {
  /**
   * A nondet call.
   *
   * @param at null if no frame of the task made it
   * @param type the first letter of its Java descriptor
   * @param given whether it got the next step's value, and not a default
   */
  public record Call(@Nullable Spot at, String type, boolean given) {
    public String describe() {
      return at == null ? "a call outside the task" : "the call at " + at;
    }
  }

  /** A frame of a stack trace. Its spot has no column. */
  public record Frame(Spot at, String className) {}

  /**
   * A violation of the property.
   *
   * @param at the statement; without a column, just the line of a frame; null if unknown
   * @param frames the innermost of the task's, from that of the statement on; none for C
   * @param throwable the name of its class and those of its superclasses; for C, the function
   * @param calls how many calls came before it
   * @param steps how many of those got a step's value
   * @param fatal whether it ended the run
   */
  public record Failure(
      @Nullable Spot at,
      List<Frame> frames,
      List<String> throwable,
      int calls,
      int steps,
      boolean fatal) {
    /** The same in another frame, at a statement if that is known. */
    public Failure in(int frame, Optional<Spot> statement) {
      List<Frame> rest = frames.subList(frame, frames.size());
      return new Failure(statement.orElse(rest.get(0).at), rest, throwable, calls, steps, fatal);
    }

    /** Whether a stack trace names this line, which need not be the statement's first. */
    public boolean isThrownOn(Spot line) {
      return !frames.isEmpty() && line.accepts(frames.get(0).at);
    }

    public String describe() {
      return throwable.get(0) + (at == null ? " at an unknown place" : " at " + at);
    }
  }

  /** The status of a process that got SIGKILL. */
  private static final int KILLED = 128 + 9;

  private final List<SourceFile> files;
  private final List<Call> calls = new ArrayList<>();
  private final List<Failure> failures = new ArrayList<>();
  private final List<Frame> frames = new ArrayList<>();
  private int steps;
  private boolean started;
  private boolean exited;
  private boolean cutShort;
  private @Nullable Call misfit;
  private @Nullable String ending;

  /**
   * Reads a log.
   *
   * @param status the exit status, unless the time ran out
   */
  public Trace(Path log, List<SourceFile> files, OptionalInt status, Budget budget)
      throws IOException {
    this.files = files;
    try (InputStream in =
        Files.exists(log) ? Files.newInputStream(log) : InputStream.nullInputStream()) {
      Lines lines = new Lines(in, "the log");
      for (String line = lines.next(); line != null; line = lines.next()) {
        read(line, budget);
      }
    } catch (NumberFormatException | IndexOutOfBoundsException e) {
      cut("the program damaged the log of its run");
    }
    if (status.isEmpty()) {
      cut(budget.timeExceeded());
    } else if (!started) {
      cut(
          "the program could not be started with "
              + budget.megabytes()
              + " MB; its exit status was "
              + status.getAsInt());
    } else if (!exited && status.getAsInt() == KILLED) {
      cut("the program was killed, perhaps for lack of memory");
    } else if (ending == null) {
      ending = "the program exited with status " + status.getAsInt() + " and no violation";
    }
  }

  public List<Call> calls() {
    return calls;
  }

  /** In the order in which they happened. Only a failed assertion lets the run go on. */
  public List<Failure> failures() {
    return failures;
  }

  /** The violation that ended the run. */
  public Optional<Failure> fatalFailure() {
    return failures.stream().filter(Failure::fatal).findFirst();
  }

  /** Replaces the violation that ended the run by a more exact one. */
  public void refineFatalFailure(Failure exact) {
    failures.replaceAll(failure -> failure.fatal ? exact : failure);
  }

  /** How many steps were taken. */
  public int steps() {
    return steps;
  }

  /** The call that ended the run, as the next value in a plain list does not fit its type. */
  public Optional<Call> misfit() {
    return Optional.ofNullable(misfit);
  }

  /** Whether the program is known to have chosen its exit status. */
  public boolean hasExited() {
    return exited;
  }

  /** Whether something other than the program ended the run. */
  public boolean isCutShort() {
    return cutShort;
  }

  /** How the run ended, apart from its failures. */
  public String ending() {
    return String.valueOf(ending);
  }

  /** Notes that something other than the program ended the run. */
  public void cut(String reason) {
    cutShort = true;
    ending = reason;
  }

  private void read(String line, Budget budget) {
    List<String> words = List.of(line.split(" ", -1));
    switch (words.get(0)) {
      case "started" -> started = true;
      case "exited" -> exited = true;
      case "given", "open" -> {
        calls.add(new Call(spot(words), words.get(4), words.get(0).equals("given")));
        steps += words.get(0).equals("given") ? 1 : 0;
      }
      case "misfit" -> misfit = new Call(spot(words), words.get(4), false);
      case "frame" ->
          Optional.ofNullable(spot(words)).ifPresent(at -> frames.add(new Frame(at, words.get(4))));
      case "failed" -> failures.add(failure(words, false));
      case "uncaught" -> failures.add(failure(words, true));
      case "died" ->
          ending = failure(words, true).describe() + " went uncaught, which the property allows";
      case "assume" ->
          ending = "an assume failed" + (spot(words) == null ? "" : " at " + spot(words));
      case "returned" -> ending = ending == null ? "the program ended without a violation" : ending;
      case "flood" -> cut("the program read more than " + Budget.OPEN_INPUTS + " open inputs");
      case "memory" -> cut(budget.memoryExceeded());
      case "undecided" -> cut(line.substring(line.indexOf(' ') + 1));
      default -> throw new NumberFormatException(line);
    }
  }

  private Failure failure(List<String> words, boolean fatal) {
    List<Frame> own = List.copyOf(frames);
    frames.clear();
    return new Failure(
        spot(words), own, words.subList(4, words.size()), calls.size(), steps, fatal);
  }

  private @Nullable Spot spot(List<String> words) {
    int file = Integer.parseInt(words.get(1));
    int line = Integer.parseInt(words.get(2));
    return file < 0 || line < 1
        ? null
        : new Spot(files.get(file), line, Integer.parseInt(words.get(3)));
  }
}
