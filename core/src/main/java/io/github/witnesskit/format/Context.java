package io.github.witnesskit.format;

import java.util.EnumSet;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What some formats need of a {@code Location} beyond its position. The sources tell all of it; a
 * witness that was read has only what its file held. For each part, null or "" means unknown.
 */
public final class Context {
  private enum Mark {
    SHARES_LINE,
    INVALID_ACCESS
  }

  /** Nothing is known. */
  public static final Context NONE = new Context(null, 0, null, null, null, null, Set.of());

  private final @Nullable String relativeFile;
  private final int startLine;
  private final @Nullable String callee;
  private final @Nullable String className;
  private final @Nullable String function;
  private final @Nullable String descriptor;
  private final Set<Mark> marks;

  private Context(
      @Nullable String relativeFile,
      int startLine,
      @Nullable String callee,
      @Nullable String className,
      @Nullable String function,
      @Nullable String descriptor,
      Set<Mark> marks) {
    this.marks = marks;
    this.relativeFile = relativeFile;
    this.startLine = startLine;
    this.callee = callee;
    this.className = className;
    this.function = function;
    this.descriptor = descriptor;
  }

  /** The path below the input directory that holds the file. */
  public Optional<String> relativeFile() {
    return known(relativeFile);
  }

  /** The line on which the call or statement begins. */
  public OptionalInt startLine() {
    return startLine < 1 ? OptionalInt.empty() : OptionalInt.of(startLine);
  }

  /** The called function, such as {@code nondetInt}. */
  public Optional<String> callee() {
    return known(callee);
  }

  /** The binary name of the enclosing Java class. */
  public Optional<String> className() {
    return known(className);
  }

  /** The plain name of the enclosing function. */
  public Optional<String> function() {
    return known(function);
  }

  /** The descriptor of the enclosing Java method, such as {@code (I)V}. */
  public Optional<String> descriptor() {
    return known(descriptor);
  }

  /**
   * Whether the first line alone can mean something else, such as another condition or a part of
   * this one.
   */
  public boolean sharesLine() {
    return marks.contains(Mark.SHARES_LINE);
  }

  public Context sharingLine() {
    return marked(Mark.SHARES_LINE);
  }

  /** Whether the violation here is known to be a dereference or a {@code free}, and no leak. */
  public boolean isInvalidAccess() {
    return marks.contains(Mark.INVALID_ACCESS);
  }

  public Context asInvalidAccess() {
    return marked(Mark.INVALID_ACCESS);
  }

  /** Sets {@link #relativeFile} and {@link #startLine}. */
  public Context startingAt(@Nullable String file, int line) {
    return new Context(file, line, callee, className, function, descriptor, marks);
  }

  public Context calling(@Nullable String name) {
    return new Context(relativeFile, startLine, name, className, function, descriptor, marks);
  }

  public Context inClass(@Nullable String name) {
    return new Context(relativeFile, startLine, callee, name, function, descriptor, marks);
  }

  /** Sets the function by its name, which a descriptor may follow, as in {@code run(I)V}. */
  public Context inFunction(@Nullable String name) {
    int open = name == null ? -1 : name.indexOf('(');
    return name == null || open < 0
        ? new Context(relativeFile, startLine, callee, className, name, null, marks)
        : new Context(
            relativeFile,
            startLine,
            callee,
            className,
            name.substring(0, open),
            name.substring(open),
            marks);
  }

  private Context marked(Mark mark) {
    Set<Mark> more = EnumSet.of(mark);
    more.addAll(marks);
    return new Context(relativeFile, startLine, callee, className, function, descriptor, more);
  }

  private static Optional<String> known(@Nullable String text) {
    return text == null || text.isEmpty() ? Optional.empty() : Optional.of(text);
  }
}
