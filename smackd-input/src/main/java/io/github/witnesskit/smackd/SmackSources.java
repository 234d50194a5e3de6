package io.github.witnesskit.smackd;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Task;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.resolve.c.CTaskIndex;
import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.task.TaskIndex;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the positions of a trace in a task's files. Safe for several threads. */
@SuppressWarnings("InvalidBlockTag") // Error Prone takes @hidden on a method for a mistake.
public final class SmackSources {
  /** What a file name of the trace means: a name that the sources know, the library, or neither. */
  private record Name(Optional<String> inTask, boolean library) {}

  /** SMACK's macros, which evaluate their argument once. */
  private static final Set<String> ONCE = Set.of("assert", "assume");

  private final Task task;
  private final CTaskIndex index;
  private final Map<String, Name> names = new HashMap<>();

  private SmackSources(Task task, CTaskIndex index) {
    this.task = task;
    this.index = index;
  }

  /**
   * Lists the task's files. Each is read when it is first needed.
   *
   * @throws InputException if the task's inputs hold no source
   */
  public static SmackSources of(Task task) throws InputException {
    return new SmackSources(task, indexOf(task));
  }

  /**
   * The same for a caller that has the task's index already.
   *
   * @hidden for witnesskit's own modules
   */
  @SuppressWarnings("exports")
  public static SmackSources of(Task task, TaskIndex index) {
    return new SmackSources(task, requireC(index));
  }

  /**
   * The physical line and character of a step's position, which follows {@code #line} and counts
   * bytes. Empty if it is in SMACK's library or another file outside the task, has no line, or can
   * mean several lines.
   *
   * @throws InputException if the file cannot be read
   */
  public Optional<Location> locate(CallSite.InDebugInfo position) throws InputException {
    List<SourceLine> lines = lines(position);
    if (lines.size() != 1) {
      return Optional.empty();
    }
    SourceLine line = lines.get(0);
    String file = line.file().name();
    return Optional.of(
        line.character()
            .map(at -> Location.of(file, at.line(), at.column()))
            .orElseGet(() -> Location.of(file, line.number())));
  }

  /**
   * Whether a file name of the trace is one of SMACK's library, and none of the task's.
   *
   * @hidden for witnesskit's own modules
   */
  public boolean isLibrary(String file) {
    return name(file).library;
  }

  static CTaskIndex indexOf(Task task) throws InputException {
    return requireC(Resolver.of(task).index());
  }

  private static CTaskIndex requireC(TaskIndex index) {
    if (index instanceof CTaskIndex c) {
      return c;
    }
    throw new IllegalArgumentException("SMACK needs a C task");
  }

  Task task() {
    return task;
  }

  boolean isInTask(String file) {
    return name(file).inTask.isPresent();
  }

  /** The position with the file name that the task's sources know. */
  CallSite.InDebugInfo site(CallSite.InDebugInfo position) {
    return new CallSite.InDebugInfo(
        name(position.file()).inTask.orElse(position.file()),
        position.line(),
        position.byteColumn());
  }

  /**
   * The calls of a function that a position stands for, in the order in which they are made. There
   * are several only in a macro's arguments.
   */
  List<CallSite> callsOf(String function, CallSite.InDebugInfo position) throws InputException {
    List<SourceLine> lines = lines(position);
    List<CallSite> calls = new ArrayList<>();
    if (lines.size() == 1) {
      SourceLine macro = lines.get(0);
      for (Construct.Call call :
          MacroArguments.calls(macro, index.unit(macro.file()), function, ONCE)) {
        Position start = call.range().start();
        calls.add(CallSite.inFile(call.file().name(), start.line(), start.column()));
      }
    }
    if (calls.isEmpty()) {
      return List.of(site(position).calling(function));
    }
    return calls;
  }

  /** What a nondet function returns, as its declaration tells, or else its name. */
  Optional<CNondetType> typeOf(String function, CallSite.InDebugInfo call) throws InputException {
    List<SourceLine> lines = lines(call);
    CNondetType known =
        lines.isEmpty()
            ? null
            : index.unit(lines.get(0).file()).names().nondetFunctions().get(function);
    return known == null ? CNondetType.of(function) : Optional.of(known);
  }

  private List<SourceLine> lines(CallSite.InDebugInfo position) throws InputException {
    return isInTask(position.file()) ? index.existingLines(site(position)) : List.of();
  }

  private synchronized Name name(String file) {
    Name name = names.get(file);
    if (name == null) {
      name = lookUp(file);
      names.put(file, name);
    }
    return name;
  }

  private Name lookUp(String file) {
    if (file.isEmpty()) {
      return new Name(Optional.empty(), /* library= */ false);
    }
    if (Library.isInDirectory(file) && !isOwnNonetheless(file)) {
      return new Name(Optional.empty(), /* library= */ true);
    }
    if (index.facts().knows(file)) {
      return new Name(Optional.of(file), /* library= */ false);
    }
    Optional<String> own = uncut(file);
    return new Name(own, own.isEmpty() && Library.hasFileName(file));
  }

  /** A program can have a directory such as include/smack too. */
  private boolean isOwnNonetheless(String file) {
    return !Library.hasFileName(file) && index.sources().named(file).isPresent();
  }

  /** SMACK keeps only what follows a character such as a space or +, so a+b.c becomes b.c. */
  private Optional<String> uncut(String end) {
    List<String> own =
        index.sources().files().stream()
            .map(SourceFile::name)
            .filter(name -> isCut(task.resolve(Path.of(name)).toAbsolutePath().toString(), end))
            .toList();
    Stream<String> presumed =
        index.facts().presumedNames().stream().filter(name -> isCut(name, end));
    List<String> found = own.isEmpty() ? presumed.distinct().toList() : own;
    return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
  }

  private static boolean isCut(String whole, String end) {
    if (whole.length() <= end.length() || !whole.endsWith(end)) {
      return false;
    }
    char last = whole.charAt(whole.length() - end.length() - 1);
    boolean asciiLetterOrDigit = last <= '~' && Character.isLetterOrDigit(last);
    return !asciiLetterOrDigit && "_#$~%./-".indexOf(last) < 0;
  }
}
