package io.github.witnesskit.smackd;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Task;
import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.source.CSources;
import io.github.witnesskit.source.CSources.Spot;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.Sources;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the positions of a trace in a task's files. Safe for several threads. */
public final class SmackSources {
  /** What a file name of the trace means: a name that the sources know, the library, or neither. */
  private record Name(Optional<String> inTask, boolean library) {}

  private final Task task;
  private final CSources sources;
  private final Map<String, Name> names = new HashMap<>();

  private SmackSources(Task task) throws InputException {
    this.task = task;
    sources = new CSources(Sources.of(task));
  }

  /**
   * Lists the task's files. Each is read when it is first needed.
   *
   * @throws InputException if the task's inputs hold no source
   */
  public static SmackSources of(Task task) throws InputException {
    return new SmackSources(task);
  }

  /**
   * The physical line and character of a step's position, which follows {@code #line} and counts
   * bytes. Empty if it is in SMACK's library or another file outside the task, has no line, or can
   * mean several lines.
   *
   * @throws InputException if the file cannot be read
   */
  public Optional<Location> locate(CallSite.InDebugInfo position) throws InputException {
    List<Spot> spots = spots(position);
    if (spots.size() != 1) {
      return Optional.empty();
    }
    Spot spot = spots.get(0);
    String file = spot.file().source().name();
    return Optional.of(
        spot.character()
            .map(at -> Location.of(file, at.line(), at.column()))
            .orElseGet(() -> Location.of(file, spot.line())));
  }

  /** Whether a file name of the trace is one of SMACK's library, and none of the task's. */
  public boolean isLibrary(String file) {
    return name(file).library;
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
   * The calls of a function that take turns at a position. There are several only in a macro's
   * arguments.
   */
  List<CallSite> callsOf(String function, CallSite.InDebugInfo position) throws InputException {
    List<Spot> spots = spots(position);
    List<CallSite> calls =
        spots.size() == 1 ? MacroArguments.calls(spots.get(0), function) : List.of();
    return calls.isEmpty() ? List.of(site(position)) : calls;
  }

  /** What a nondet function returns, as its name tells or else its declaration. */
  Optional<CNondetType> typeOf(String function, CallSite.InDebugInfo call) throws InputException {
    Optional<CNondetType> named = CNondetType.of(function);
    List<Spot> spots = named.isPresent() ? List.of() : spots(call);
    return spots.isEmpty() ? named : spots.get(0).file().outline().typeOf(function);
  }

  private List<Spot> spots(CallSite.InDebugInfo position) throws InputException {
    return isInTask(position.file()) ? sources.spots(site(position)) : List.of();
  }

  private synchronized Name name(String file) {
    Name name = names.get(file);
    if (name == null) {
      if (file.isEmpty() || (Library.isInDirectory(file) && !isOwnNonetheless(file))) {
        name = new Name(Optional.empty(), !file.isEmpty());
      } else {
        Optional<String> own = sources.knows(file) ? Optional.of(file) : uncut(file);
        name = new Name(own, own.isEmpty() && Library.hasFileName(file));
      }
      names.put(file, name);
    }
    return name;
  }

  /** A program can have a directory such as include/smack too. */
  private boolean isOwnNonetheless(String file) {
    return !Library.hasFileName(file) && sources.sources().named(file).isPresent();
  }

  /** SMACK keeps only what follows a character such as a space or +, so a+b.c becomes b.c. */
  private Optional<String> uncut(String end) {
    List<String> own =
        sources.sources().files().stream()
            .map(SourceFile::name)
            .filter(name -> isCut(task.resolve(Path.of(name)).toAbsolutePath().toString(), end))
            .toList();
    Stream<String> presumed = sources.presumedNames().stream().filter(name -> isCut(name, end));
    List<String> found = own.isEmpty() ? presumed.distinct().toList() : own;
    return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
  }

  private static boolean isCut(String whole, String end) {
    if (whole.length() <= end.length() || !whole.endsWith(end)) {
      return false;
    }
    char last = whole.charAt(whole.length() - end.length() - 1);
    return last > '~' || !(Character.isLetterOrDigit(last) || "_#$~%./-".indexOf(last) >= 0);
  }
}
