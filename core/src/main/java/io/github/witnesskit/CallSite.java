package io.github.witnesskit;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.Diagnostic.Place;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * A place in the program as a verifier knows it: a call, a branch, a statement or a frame of a
 * stack. Lines and columns count from 1. A negative number, or an empty file name, means unknown.
 *
 * <pre>{@code
 * CallSite.InClass firstCallOfLine = CallSite.inClass("pkg.Main", "Main.java", 12, 0);
 * CallSite.InFile lineAndColumn = CallSite.inFile("sum.c", 7, 13);
 * CallSite.InDebugInfo asClangHasIt = CallSite.inDebugInfo("sum.c", 7, 13);
 * }</pre>
 */
public sealed interface CallSite {
  int line();

  /** This site as it was reported, for a diagnostic. */
  Place place();

  /**
   * A line of a Java class.
   *
   * @param className the binary name, with dots or slashes
   * @param sourceFile the file's name without its directory, as in a stack trace
   * @param line the bytecode's line, which for javac is that of the call's {@code (}
   */
  static InClass inClass(String className, @Nullable String sourceFile, int line) {
    return inClass(className, sourceFile, line, -1);
  }

  /**
   * One of the {@code Verifier.nondet*} calls on a line of a Java class.
   *
   * @param index counts the calls whose {@code (} is on that line, from 0, left to right; those of
   *     {@code nondetObject} too
   */
  static InClass inClass(String className, @Nullable String sourceFile, int line, int index) {
    return new InClass(
        className,
        Optional.ofNullable(sourceFile).filter(name -> !name.isEmpty()),
        Optional.empty(),
        line,
        index < 0 ? OptionalInt.empty() : OptionalInt.of(index),
        false,
        OptionalInt.empty());
  }

  /**
   * The line of a stack frame. That is enough unless the line has several calls of the value's
   * type, and these are not always made together.
   */
  static InClass of(StackTraceElement frame) {
    return of(frame, -1);
  }

  /** One of the calls on the line of a stack frame, counted as in {@link #inClass}. */
  static InClass of(StackTraceElement frame, int index) {
    return inClass(frame.getClassName(), frame.getFileName(), frame.getLineNumber(), index)
        .inMethod(frame.getMethodName());
  }

  /**
   * A position in one of the task's files, in Java or C.
   *
   * @param column in code points: any character of the call, statement or branch; 0 if unknown
   */
  static InFile inFile(String file, int line, int column) {
    return new InFile(file, line, column <= 0 ? OptionalInt.empty() : OptionalInt.of(column));
  }

  /** A line of one of the task's files. */
  static InFile inFile(String file, int line) {
    return inFile(file, line, 0);
  }

  /**
   * A position as a C compiler reports it: file and line follow {@code #line} and line markers, and
   * a call is at the name of its function.
   *
   * @param byteColumn in bytes; 0 if unknown
   */
  static InDebugInfo inDebugInfo(String file, int line, int byteColumn) {
    return new InDebugInfo(
        file, line, byteColumn <= 0 ? OptionalInt.empty() : OptionalInt.of(byteColumn));
  }

  /** See {@link CallSite#inClass}. */
  final class InClass implements CallSite {
    private final String className;
    private final Optional<String> sourceFile;
    private final Optional<String> method;
    private final int line;
    private final OptionalInt index;
    private final boolean bytecodeOrder;
    private final OptionalInt count;

    private InClass(
        String className,
        Optional<String> sourceFile,
        Optional<String> method,
        int line,
        OptionalInt index,
        boolean bytecodeOrder,
        OptionalInt count) {
      this.count = count;
      this.className = className.replace('/', '.');
      this.sourceFile = sourceFile;
      this.method = method;
      this.line = line;
      this.index = index;
      this.bytecodeOrder = bytecodeOrder;
    }

    /** The binary name, with dots. */
    public String className() {
      return className;
    }

    public Optional<String> sourceFile() {
      return sourceFile;
    }

    public Optional<String> method() {
      return method;
    }

    @Override
    public int line() {
      return line;
    }

    public OptionalInt index() {
      return index;
    }

    /** See {@link #inBytecodeOrder}. */
    public boolean bytecodeOrder() {
      return bytecodeOrder;
    }

    /** Names the enclosing method, with or without its descriptor. */
    public InClass inMethod(String name) {
      Optional<String> known = name.isEmpty() ? Optional.empty() : Optional.of(name);
      return new InClass(className, sourceFile, known, line, index, bytecodeOrder, count);
    }

    /**
     * Says that the index counts the line's calls in the order of their method's bytecode, where
     * the update of a {@code for} follows its body.
     */
    public InClass inBytecodeOrder() {
      return new InClass(className, sourceFile, method, line, index, true, count);
    }

    /**
     * The same, where the method's bytecode has so many calls of the line. Calls that javac copied
     * count once, here and in the index. Fewer than the source has show that javac dropped some.
     */
    public InClass inBytecodeOrder(int calls) {
      return new InClass(className, sourceFile, method, line, index, true, OptionalInt.of(calls));
    }

    /** See {@link #inBytecodeOrder(int)}. */
    public OptionalInt count() {
      return count;
    }

    @Override
    public Place place() {
      return Place.of(sourceFile.orElse(className), line);
    }

    private List<Object> parts() {
      return List.of(className, sourceFile, method, line, index, bytecodeOrder, count);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof InClass that && parts().equals(that.parts());
    }

    @Override
    public int hashCode() {
      return parts().hashCode();
    }

    /** As in a stack trace, such as {@code Main.run(Main.java:12)}, and then the index. */
    @Override
    public String toString() {
      return className
          + method.map(name -> "." + name).orElse("")
          + "("
          + place()
          + ")"
          + (index.isPresent() ? " #" + index.getAsInt() : "");
    }
  }

  /** See {@link CallSite#inFile}. */
  record InFile(String file, int line, OptionalInt column) implements CallSite {
    public InFile {
      requireNonNull(file);
      requireNonNull(column);
    }

    @Override
    public Place place() {
      return new Place(file, line, column.orElse(0));
    }
  }

  /** See {@link CallSite#inDebugInfo}. */
  record InDebugInfo(String file, int line, OptionalInt byteColumn, Optional<String> callee)
      implements CallSite {
    public InDebugInfo {
      requireNonNull(file);
      requireNonNull(byteColumn);
      requireNonNull(callee);
    }

    public InDebugInfo(String file, int line, OptionalInt byteColumn) {
      this(file, line, byteColumn, Optional.empty());
    }

    /**
     * Names the function that is called here. That tells apart lines to which {@code #line} gives
     * one number.
     */
    public InDebugInfo calling(String function) {
      return new InDebugInfo(
          file, line, byteColumn, Optional.of(function).filter(name -> !name.isEmpty()));
    }

    @Override
    public Place place() {
      return new Place(file, line, byteColumn.orElse(0));
    }
  }
}
