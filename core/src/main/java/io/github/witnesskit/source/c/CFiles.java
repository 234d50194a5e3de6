package io.github.witnesskit.source.c;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.source.Sources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The files of a C task, and the lines of them that reported sites mean. Safe for several threads.
 */
final class CFiles {
  /** The lines of a file that go by one presumed name. */
  private record PresumedFile(CFile file, String name) {}

  private final Sources sources;
  private final IdentityHashMap<SourceFile, CFile> files = new IdentityHashMap<>();
  private final Map<String, List<PresumedFile>> ownParts = new HashMap<>();
  private final Map<String, List<PresumedFile>> markedParts = new HashMap<>();
  private @Nullable Map<String, List<PresumedFile>> byFileName;

  CFiles(Sources sources) {
    this.sources = sources;
    for (SourceFile source : sources.files()) {
      files.put(source, new CFile(source, sources));
    }
  }

  CUnit unit(SourceFile source) throws InputException {
    return file(source).unit();
  }

  /** The lines that a site can mean; at least one. */
  List<SourceLine> lines(CallSite site) throws InputException {
    List<SourceLine> lines = existingLines(site);
    if (lines.isEmpty()) {
      throw new InputException(
          Code.UNLOCATED,
          site.place(),
          knows(site.place().file())
              ? "the source has no such line"
              : "this names no single file of the task");
    }
    return lines;
  }

  List<SourceLine> existingLines(CallSite site) throws InputException {
    if (site instanceof CallSite.InDebugInfo compiled) {
      return presumed(compiled);
    }
    Place at = site.place();
    SourceFile source = sources.named(at.file()).orElse(null);
    if (source == null || at.line() < 1) {
      return List.of();
    }
    try {
      SourceText text = source.text();
      return text.hasLine(at.line())
          ? List.of(new SourceLine(source, at.line(), text.position(at.line(), at.column())))
          : List.of();
    } catch (InputException e) {
      if (e.diagnostic().kind() != Code.LIMIT) {
        throw e;
      }
      // In a file that is too large to read, any line may exist.
      return List.of(new SourceLine(source, at.line(), Optional.empty()));
    }
  }

  private CFile file(SourceFile source) {
    return requireNonNull(files.get(source));
  }

  /** Whether a name is that of a file of the task, or one that its line markers presume. */
  synchronized boolean knows(String name) {
    return sources.named(name).isPresent() || !marked(name).isEmpty();
  }

  /** The file names that line markers and {@code #line} presume. */
  synchronized List<String> presumedNames() {
    return byFileName().values().stream().flatMap(List::stream).map(PresumedFile::name).toList();
  }

  /**
   * The places that a position can mean. Where markers give several lines one number, those on
   * which a token starts at the column are preferred.
   */
  private synchronized List<SourceLine> presumed(CallSite.InDebugInfo site) throws InputException {
    List<SourceLine> lines = linesIn(own(site.file()), site);
    if (lines.isEmpty()) {
      lines = linesIn(marked(site.file()), site);
    }
    List<SourceLine> exact = new ArrayList<>();
    for (SourceLine line : lines) {
      String text = line.file().text().content();
      if (line.character().isPresent() && startsToken(text, line.character().get().offset())) {
        exact.add(line);
      }
    }
    return exact.isEmpty() ? lines : exact;
  }

  private static List<SourceLine> linesIn(List<PresumedFile> parts, CallSite.InDebugInfo site)
      throws InputException {
    List<SourceLine> lines = new ArrayList<>();
    for (PresumedFile part : site.line() < 1 ? List.<PresumedFile>of() : parts) {
      for (int line : part.file.lineMap().linesOf(part.name, site.line()).toArray()) {
        int column = site.byteColumn().orElse(0);
        Optional<Position> character =
            column < 1 ? Optional.empty() : part.file.atByteColumn(line, column);
        lines.add(new SourceLine(part.file.source, line, character));
      }
    }
    return lines;
  }

  private static boolean startsToken(String text, int offset) {
    char c = text.charAt(offset);
    return c > ' '
        && !(offset > 0 && CLexer.isWordPart(c) && CLexer.isWordPart(text.charAt(offset - 1)));
  }

  /** What the file of this name holds under its own name. */
  private List<PresumedFile> own(String name) throws InputException {
    List<PresumedFile> parts = ownParts.get(name);
    if (parts == null) {
      parts = new ArrayList<>();
      SourceFile source = sources.named(name).orElse(null);
      if (source != null) {
        for (String presumed : file(source).lineMap().names()) {
          if (presumed.equals(CLineMap.OWN_NAME) || isSamePath(presumed, name)) {
            parts.add(new PresumedFile(file(source), presumed));
          }
        }
      }
      ownParts.put(name, parts);
    }
    return parts;
  }

  /** What the markers of any file put under this name. */
  private List<PresumedFile> marked(String name) {
    return markedParts.computeIfAbsent(
        name,
        key -> {
          List<PresumedFile> similar = byFileName().getOrDefault(Sources.fileName(name), List.of());
          List<PresumedFile> equal =
              similar.stream().filter(part -> part.name.equals(name)).toList();
          return equal.isEmpty()
              ? similar.stream().filter(part -> isSamePath(part.name, name)).toList()
              : equal;
        });
  }

  private Map<String, List<PresumedFile>> byFileName() {
    if (byFileName == null) {
      byFileName = new HashMap<>();
      for (SourceFile source : sources.files()) {
        try {
          for (String name : file(source).lineMap().names()) {
            if (!name.equals(CLineMap.OWN_NAME)) {
              byFileName
                  .computeIfAbsent(Sources.fileName(name), key -> new ArrayList<>())
                  .add(new PresumedFile(file(source), name));
            }
          }
        } catch (InputException e) {
          // It presumes no name. Whoever needs the file itself meets the problem, and reports it.
        }
      }
    }
    return byFileName;
  }

  /** A compiler may put its working directory before a name, or take it off. */
  private static boolean isSamePath(String one, String other) {
    String first = rooted(one);
    String second = rooted(other);
    return first.endsWith(second) || second.endsWith(first);
  }

  private static String rooted(String path) {
    String slashed = "/" + path.replace('\\', '/');
    return slashed.substring(slashed.lastIndexOf("./") + 1).replace("//", "/");
  }
}
