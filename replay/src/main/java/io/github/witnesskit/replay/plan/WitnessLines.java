package io.github.witnesskit.replay.plan;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Metadata.InputFile;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.resolve.PlaceWords;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.resolve.c.CTaskIndex;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.source.Sources;
import io.github.witnesskit.source.c.CodeLines;
import io.github.witnesskit.task.TaskSources;
import io.github.witnesskit.text.Printable;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the lines that a witness names in the task's sources, and settles a wrong location. */
final class WitnessLines {
  private final Resolver resolver;
  private final Language language;
  private final List<InputFile> listed;
  private final Map<SourceFile, BitSet> withCode = new HashMap<>();

  WitnessLines(Resolver resolver, Metadata metadata) {
    this.resolver = resolver;
    language = metadata.language();
    listed = metadata.files();
  }

  /** A location with the task's name for its file. One program may have been renamed since. */
  Location inTask(Location at) {
    Optional<SourceFile> named = resolver.fileOf(at);
    if (named.isPresent()) {
      return at.inFile(named.get().name());
    }
    List<SourceFile> sources = resolver.index().sources().files();
    boolean isOneProgram = sources.size() == 1 && listed.size() == 1;
    if (isOneProgram
        && Sources.fileName(listed.get(0).name()).equals(Sources.fileName(at.file()))) {
      return at.inFile(sources.get(0).name());
    }
    return at;
  }

  /** Whether anything on a line can be an operation. Only C's index tells comments from code. */
  boolean hasCode(SourceLine line) throws InputException {
    if (!(resolver.index() instanceof CTaskIndex)) {
      return !TaskSources.textOf(line.file()).line(line.number()).isBlank();
    }
    BitSet lines = withCode.get(line.file());
    if (lines == null) {
      lines = CodeLines.in(TaskSources.textOf(line.file()));
      withCode.put(line.file(), lines);
    }
    return lines.get(line.number());
  }

  /** The line of a location, which must exist. */
  SourceLine of(Location at) throws Settled, InputException {
    SourceFile file =
        resolver
            .fileOf(at)
            .orElseThrow(
                () ->
                    Settled.undecided(
                        at.file() + " names no single file of the task; is it among the inputs?"));
    if (!TaskSources.textOf(file).hasLine(at.line())) {
      throw Settled.rejected(file.name() + " has no line " + at.line());
    }
    return new SourceLine(file, at.line(), Optional.empty());
  }

  /** The verdict if no place of a waypoint's or claim's type is at its location. */
  Settled noPlace(Location at, SourceLine line, String expected) throws InputException {
    String fault = PlaceWords.fault(at, expected);
    if (at.column().isEmpty() && mayUseMacro(line)) {
      return Settled.undecided(fault + ", unless a macro hides it");
    }
    return Settled.rejected(fault);
  }

  /** {@code CHECK(x);} looks like a call, and may expand to a branch or a loop. */
  private boolean mayUseMacro(SourceLine line) throws InputException {
    if (language != Language.C) {
      return false;
    }
    Outline outline = resolver.index().outline(line.file());
    return !outline.statements().on(line.number()).isEmpty()
        && !outline.calls().touching(line.number()).isEmpty();
  }

  /** Rejects a location in C that names another function than the one around its place. */
  void requireFunction(Location at, Construct place) throws Settled {
    Optional<String> named = at.context().function();
    if (language != Language.C || named.isEmpty()) {
      return;
    }
    if (!named.equals(place.scope().function())) {
      throw Settled.rejected(at + " is not in the function " + Printable.excerpt(named.get()));
    }
  }
}
