package io.github.witnesskit.replay.jvm.child;

import java.io.DataInput;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The compiled copy of the program, and what its line numbers stand for. */
final class ProgramImage {
  /** A class. */
  static final class Member {
    final int number;
    final boolean hasInitialiser;
    final Wire.State state;
    final byte[] bytes;

    /** The number of its source; negative for one of replay's own. */
    private final int file;

    Member(int number, DataInput in) throws IOException {
      this.number = number;
      file = in.readInt();
      hasInitialiser = in.readBoolean();
      state = Wire.State.valueOf(in.readUTF());
      bytes = new byte[in.readInt()];
      in.readFully(bytes);
    }
  }

  final String mainClass;

  /** Whether it is known to have one thread, and to leave that and the JVM as they were. */
  final boolean canShareThread;

  final URL[] classPath;
  private final Set<String> violations = new HashSet<>();
  private final Map<String, Member> classes = new HashMap<>();

  /** By file and line of the copy: the user's line, and the nondet call on it. */
  private final int[][] ownLines;

  private final int[][] calls;

  ProgramImage(DataInput in) throws IOException {
    mainClass = in.readUTF();
    canShareThread = in.readBoolean();
    classPath = new URL[in.readInt()];
    for (int i = 0; i < classPath.length; i++) {
      classPath[i] = URI.create(in.readUTF()).toURL();
    }
    for (int left = in.readInt(); left > 0; left--) {
      violations.add(in.readUTF());
    }
    for (int number = 0, count = in.readInt(); number < count; number++) {
      classes.put(in.readUTF(), new Member(number, in));
    }
    ownLines = new int[in.readInt()][];
    calls = new int[ownLines.length][];
    for (int file = 0; file < calls.length; file++) {
      ownLines[file] = Wire.readInts(in);
      calls[file] = Wire.readInts(in);
    }
  }

  @Nullable Member member(String className) {
    return classes.get(className);
  }

  boolean violates(Class<?> throwable) {
    for (Class<?> type = throwable; type != null; type = type.getSuperclass()) {
      if (violations.contains(type.getName())) {
        return true;
      }
    }
    return false;
  }

  boolean isInTask(StackTraceElement frame) {
    Member member = classes.get(frame.getClassName());
    if (member == null || member.file < 0) {
      return false;
    }
    int line = frame.getLineNumber();
    return line > 0 && line <= ownLines[member.file].length;
  }

  /** The nondet call that a frame makes, or else its line. */
  long siteOf(StackTraceElement frame) {
    Member member = classes.get(frame.getClassName());
    if (member == null || !isInTask(frame)) {
      return Wire.NO_SITE;
    }
    return siteOf(member.file, frame.getLineNumber());
  }

  /** The same for a line of a file's copy. */
  long siteOf(int file, int line) {
    int row = line - 1;
    int call = calls[file][row];
    if (call != Wire.NONE) {
      return call;
    }
    return Wire.siteOf(file, ownLines[file][row]);
  }

  /** A frame as the program would have it without replay's line breaks. */
  StackTraceElement inOwnLines(StackTraceElement frame) {
    Member member = classes.get(frame.getClassName());
    if (member == null || !isInTask(frame)) {
      return frame;
    }
    int line = ownLines[member.file][frame.getLineNumber() - 1];
    return new StackTraceElement(
        frame.getClassName(), frame.getMethodName(), frame.getFileName(), line);
  }
}
