package io.github.witnesskit.replay.jvm.process;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Property;
import io.github.witnesskit.replay.jvm.build.Build;
import io.github.witnesskit.replay.jvm.child.Wire;
import io.github.witnesskit.replay.jvm.copy.CodeMap;
import io.github.witnesskit.replay.jvm.copy.Copy;
import io.github.witnesskit.replay.jvm.copy.ThrowSite;
import io.github.witnesskit.replay.run.Trace.Failure;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.source.Sources;
import io.github.witnesskit.task.TaskSources;
import java.io.DataInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the record of a throwable, and finds the place at which it was thrown. */
final class Culprit {
  /** What an instruction throws by itself. */
  private static final Set<String> IMPLICIT =
      Set.of(
          "java.lang.ArithmeticException",
          "java.lang.ArrayIndexOutOfBoundsException",
          "java.lang.ArrayStoreException",
          "java.lang.ClassCastException",
          "java.lang.IllegalMonitorStateException",
          "java.lang.NegativeArraySizeException",
          "java.lang.NullPointerException");

  /** A frame; outside the task it has no row. */
  private record StackEntry(String className, String method, int file, Copy.@Nullable Row row) {}

  private final Build build;
  private final int site;
  private final int inputs;
  private final int passed;
  private final int thread;

  private final List<String> classes = new ArrayList<>();
  private final List<StackEntry> frames = new ArrayList<>();

  Culprit(Build build, DataInput in) throws IOException {
    this.build = build;
    site = in.readInt();
    inputs = in.readInt();
    passed = in.readInt();
    thread = in.readInt();

    for (int left = in.readInt(); left > 0; left--) {
      classes.add(in.readUTF());
    }
    for (int left = in.readInt(); left > 0; left--) {
      String className = in.readUTF();
      String method = in.readUTF();
      int line = in.readInt();
      int file = build.fileOf(className);
      frames.add(new StackEntry(className, method, file, rowAt(file, line)));
    }
  }

  private Copy.@Nullable Row rowAt(int file, int line) {
    if (file < 0 || line <= 0) {
      return null;
    }
    List<Copy.Row> rows = build.rows(file);
    return line <= rows.size() ? rows.get(line - 1) : null;
  }

  static Failure withMessage(Failure failure, String message) {
    return new Failure(
        failure.at(),
        failure.throwable(),
        failure.description() + ": " + message,
        failure.stack(),
        failure.inputs(),
        failure.passed(),
        failure.thread(),
        failure.threaded(),
        failure.violated());
  }

  Failure failure() throws InputException {
    List<StackTraceElement> stack = new ArrayList<>();
    for (StackEntry frame : frames) {
      if (frame.row != null) {
        String name = Sources.fileName(build.draft().file(frame.file).name());
        stack.add(new StackTraceElement(frame.className, frame.method, name, frame.row.own()));
      }
    }
    Optional<SourceLine> at =
        site == Wire.NONE ? raised() : stated(build.draft().sites().get(site));

    return new Failure(
        at, classes, classes.get(0), stack, inputs, passed, thread, false, violated());
  }

  private Property.Kind violated() {
    if (classes.contains(AssertionError.class.getName())) {
      return Property.Kind.VALID_ASSERT;
    }
    return Property.Kind.NO_RUNTIME_EXCEPTION;
  }

  /** Why the violation may as well count at another place, if it may. */
  Optional<String> doubt() {
    List<ThrowSite> sites = build.draft().sites();
    if (site != Wire.NONE) {
      boolean isFirstThrow = sites.get(site).isAssert() || build.purity().creates(classes.get(0));
      if (isFirstThrow) {
        return Optional.empty();
      }
      // As in throw saved; where the JVM or the JDK has thrown it before.
      return Optional.of("the throwable was thrown at several places");
    }
    if (build.draft().lean() && sites.stream().anyMatch(Culprit::throwsOlderValue)) {
      return Optional.of("a method is too large for replay to see each throw");
    }
    return Optional.empty();
  }

  /** As in {@code throw e;}, where the stack trace does not tell the place of the throw. */
  private static boolean throwsOlderValue(ThrowSite site) {
    return !site.isAssert() && !site.creates();
  }

  /** An assertion is its own target, unless its condition starts on a later line. */
  private static Optional<SourceLine> stated(ThrowSite site) throws InputException {
    SourceLine statement = line(site.file(), site.statement());
    SourceLine expression = line(site.file(), site.expression());
    boolean isOwnTarget = site.isAssert() && statement.number() == expression.number();
    return Optional.of(isOwnTarget ? statement : expression);
  }

  /**
   * No {@code throw} has seen it. Its stack trace tells where it was made, and that is where it was
   * thrown if the JVM or the JDK has made it.
   */
  private Optional<SourceLine> raised() throws InputException {
    boolean isImplicit = IMPLICIT.contains(classes.get(0));
    boolean isMadeInTask = !frames.isEmpty() && frames.get(0).row != null;
    boolean mayBeOwn = isMadeInTask && build.purity().creates(classes.get(0));
    if (mayBeOwn && isThrowOfNew(frames.get(0))) {
      return innermostFrom(0);
    }
    if (!isImplicit && frames.size() > 1) {
      // In o.orElseThrow(() -> new Error()), the frame of the lambda comes first.
      StackEntry thrower = frames.get(mayBeOwn ? 1 : 0);
      if (isOrElseThrow(thrower)) {
        return innermostFrom(1);
      }
    }
    if (!mayBeOwn) {
      return innermostFrom(0);
    }
    // The program makes such throwables too, and may have had this one thrown somewhere else.
    boolean mayTravel = build.draft().lean() || build.purity().handsOverThrowables();
    if (mayTravel || !isImplicit) {
      return Optional.empty();
    }
    return innermostFrom(0);
  }

  /** A lean copy does not report {@code throw new Error();}, but the frame is on its line. */
  private boolean isThrowOfNew(StackEntry frame) {
    Copy.Row row = frame.row;
    if (row == null || !build.draft().lean()) {
      return false;
    }
    SourceFile file = build.draft().file(frame.file);
    return build.draft().sites().stream()
        .filter(ThrowSite::creates)
        .anyMatch(each -> each.file().equals(file) && each.expression() == row.owner());
  }

  private static boolean isOrElseThrow(StackEntry frame) {
    return frame.className.startsWith("java.util.Optional") && frame.method.equals("orElseThrow");
  }

  /** Passes over the frames of the JDK, and those of methods that the compiler generates. */
  private Optional<SourceLine> innermostFrom(int first) throws InputException {
    for (StackEntry frame : frames.subList(first, frames.size())) {
      if (frame.row != null && frame.row.owner() != CodeMap.NOBODY) {
        return Optional.of(line(build.draft().file(frame.file), frame.row.owner()));
      }
    }
    return Optional.empty();
  }

  private static SourceLine line(SourceFile file, int offset) throws InputException {
    Position position = TaskSources.textOf(file).position(offset);
    return new SourceLine(file, position.line(), Optional.of(position));
  }
}
