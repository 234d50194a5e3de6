package io.github.witnesskit.replay.monitor;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Metadata.InputFile;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.CIndex;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.source.Sources;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the lines that a witness names in the task's sources. */
final class WitnessLines {
  private final Resolver resolver;
  private final List<InputFile> listed;
  private final Map<SourceFile, BitSet> withCode = new HashMap<>();

  WitnessLines(Resolver resolver, Metadata metadata) {
    this.resolver = resolver;
    listed = metadata.files();
  }

  /** A location with the task's name for its file. One program may have been renamed since. */
  Location inTask(Location at) {
    List<SourceFile> sources = resolver.index().sources().files();
    boolean renamed =
        sources.size() == 1
            && listed.size() == 1
            && Sources.fileName(listed.get(0).name()).equals(Sources.fileName(at.file()));
    return resolver
        .fileOf(at)
        .map(file -> at.inFile(file.name()))
        .orElse(renamed ? at.inFile(sources.get(0).name()) : at);
  }

  boolean hasFile(Location at) {
    return resolver.fileOf(at).isPresent();
  }

  /** Whether anything on a line can be an operation. Only C's index tells comments from code. */
  boolean hasCode(SourceLine line) throws InputException {
    if (!(resolver.index() instanceof CIndex c)) {
      return !line.file().text().line(line.number()).isBlank();
    }
    BitSet lines = withCode.get(line.file());
    if (lines == null) {
      lines = c.linesWithCode(line.file());
      withCode.put(line.file(), lines);
    }
    return lines.get(line.number());
  }

  /** The line of a location, which must exist. */
  SourceLine of(Location at) throws Settled, InputException {
    SourceFile file =
        resolver
            .fileOf(at)
            .orElseThrow(() -> Settled.undecided(at.file() + " names no single file of the task"));
    if (!file.text().hasLine(at.line())) {
      throw Settled.rejected(file.name() + " has no line " + at.line());
    }
    return new SourceLine(file, at.line(), Optional.empty());
  }
}
