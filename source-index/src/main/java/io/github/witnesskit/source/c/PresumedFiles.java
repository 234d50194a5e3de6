package io.github.witnesskit.source.c;

import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.source.Sources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The files as a compiler names them. A line counts under the name of its own file until a marker
 * such as {@code # 7 "b.c"} gives another. Safe for several threads.
 */
final class PresumedFiles {
  /** The lines of a file that go by one presumed name. */
  private record Part(SourceFile file, String name) {}

  private final Sources sources;
  private final IdentityHashMap<SourceFile, LineMap> lineMaps = new IdentityHashMap<>();
  private final IdentityHashMap<SourceFile, ByteColumns> columns = new IdentityHashMap<>();
  private final Map<String, List<Part>> ownParts = new HashMap<>();
  private final Map<String, List<Part>> markedParts = new HashMap<>();
  private @Nullable Map<String, List<Part>> markedByFileName;

  PresumedFiles(Sources sources) {
    this.sources = sources;
  }

  /** Whether a marker of any file gives this name. */
  synchronized boolean isMarked(String name) {
    return !markedParts(name).isEmpty();
  }

  synchronized List<String> markedNames() {
    return markedByFileName().values().stream().flatMap(List::stream).map(Part::name).toList();
  }

  /** The file that has the name comes first, so that the others need not be read. */
  synchronized List<SourceLine> lines(String name, int number, int byteColumn)
      throws SourceException {
    List<SourceLine> own = linesIn(ownParts(name), number, byteColumn);
    if (!own.isEmpty()) {
      return own;
    }
    return linesIn(markedParts(name), number, byteColumn);
  }

  private List<SourceLine> linesIn(List<Part> parts, int number, int byteColumn)
      throws SourceException {
    if (number < 1) {
      return List.of();
    }
    List<SourceLine> lines = new ArrayList<>();
    for (Part part : parts) {
      for (int line : lineMap(part.file).linesOf(part.name, number)) {
        lines.add(new SourceLine(part.file, line, character(part.file, line, byteColumn)));
      }
    }
    return lines;
  }

  private Optional<Position> character(SourceFile file, int line, int byteColumn)
      throws SourceException {
    if (byteColumn < 1) {
      return Optional.empty();
    }
    ByteColumns known = columns.get(file);
    if (known == null) {
      known = new ByteColumns(file.bytes(), file.text());
      columns.put(file, known);
    }
    return known.position(line, byteColumn);
  }

  private LineMap lineMap(SourceFile file) throws SourceException {
    LineMap known = lineMaps.get(file);
    if (known == null) {
      known = new LineMap(file.text());
      lineMaps.put(file, known);
    }
    return known;
  }

  /** What the file of this name holds under its own name. */
  private List<Part> ownParts(String name) throws SourceException {
    List<Part> known = ownParts.get(name);
    if (known != null) {
      return known;
    }
    List<Part> parts = new ArrayList<>();
    SourceFile file = sources.named(name).orElse(null);
    if (file != null) {
      for (String presumed : lineMap(file).names()) {
        if (presumed.equals(LineMap.OWN_NAME) || isSamePath(presumed, name)) {
          parts.add(new Part(file, presumed));
        }
      }
    }
    ownParts.put(name, parts);
    return parts;
  }

  /** What the markers of any file put under this name. */
  private List<Part> markedParts(String name) {
    return markedParts.computeIfAbsent(name, this::findMarkedParts);
  }

  private List<Part> findMarkedParts(String name) {
    List<Part> similar = markedByFileName().getOrDefault(Sources.fileName(name), List.of());
    List<Part> equal = similar.stream().filter(part -> part.name.equals(name)).toList();
    if (!equal.isEmpty()) {
      return equal;
    }
    return similar.stream().filter(part -> isSamePath(part.name, name)).toList();
  }

  /** The marked parts of all files, by the last element of their names. */
  private Map<String, List<Part>> markedByFileName() {
    if (markedByFileName == null) {
      markedByFileName = new HashMap<>();
      for (SourceFile file : sources.files()) {
        for (String name : namesIn(file)) {
          if (!name.equals(LineMap.OWN_NAME)) {
            markedByFileName
                .computeIfAbsent(Sources.fileName(name), key -> new ArrayList<>())
                .add(new Part(file, name));
          }
        }
      }
    }
    return markedByFileName;
  }

  private Set<String> namesIn(SourceFile file) {
    try {
      return lineMap(file).names();
    } catch (SourceException e) {
      return Set.of(); // Whoever needs the file itself meets the problem, and reports it.
    }
  }

  /** A compiler may put its working directory before a name, or take it off. */
  private static boolean isSamePath(String one, String other) {
    String first = rooted(one);
    String second = rooted(other);
    return first.endsWith(second) || second.endsWith(first);
  }

  /** Makes {@code /src/a.c} of {@code ../src/a.c}, so that only whole elements match. */
  private static String rooted(String path) {
    String slashed = "/" + path.replace('\\', '/');
    return slashed.substring(slashed.lastIndexOf("./") + 1).replace("//", "/");
  }
}
