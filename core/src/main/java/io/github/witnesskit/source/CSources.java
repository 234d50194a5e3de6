package io.github.witnesskit.source;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.InputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the places in a C task that a compiler's positions mean. Safe for several threads. */
public final class CSources {
  /**
   * An existing line of a file.
   *
   * @param character empty if the column is unknown, or past the end of the line
   */
  public record Spot(CFile file, int line, Optional<Position> character) {}

  /** The lines of a file that go by one presumed name. */
  private record Part(CFile file, String name) {}

  private final Sources sources;
  private final IdentityHashMap<SourceFile, CFile> files = new IdentityHashMap<>();
  private final Map<String, List<Part>> ownParts = new HashMap<>();
  private final Map<String, List<Part>> markedParts = new HashMap<>();
  private @Nullable Map<String, List<Part>> byFileName;

  public CSources(Sources sources) {
    this.sources = sources;
    sources.files().forEach(source -> files.put(source, new CFile(source, sources)));
  }

  public Sources sources() {
    return sources;
  }

  /** The C view of one of the task's files. */
  public CFile file(SourceFile source) {
    return requireNonNull(files.get(source));
  }

  /** Whether a name is that of a file of the task, or one that its line markers presume. */
  public synchronized boolean knows(String name) {
    return sources.named(name).isPresent() || !marked(name).isEmpty();
  }

  /** The file names that line markers and {@code #line} presume. */
  public synchronized List<String> presumedNames() {
    return byFileName().values().stream().flatMap(List::stream).map(Part::name).toList();
  }

  /**
   * The places that a position can mean. Where markers give several lines one number, those on
   * which a token starts at the column are preferred.
   */
  public synchronized List<Spot> spots(CallSite.InDebugInfo site) throws InputException {
    List<Spot> spots = spots(own(site.file()), site);
    if (spots.isEmpty()) {
      spots = spots(marked(site.file()), site);
    }
    List<Spot> exact = new ArrayList<>();
    for (Spot spot : spots) {
      String text = spot.file.source().text().content();
      if (spot.character.isPresent() && startsToken(text, spot.character.get().offset())) {
        exact.add(spot);
      }
    }
    return exact.isEmpty() ? spots : exact;
  }

  private static List<Spot> spots(List<Part> parts, CallSite.InDebugInfo site)
      throws InputException {
    List<Spot> spots = new ArrayList<>();
    for (Part part : site.line() < 1 ? List.<Part>of() : parts) {
      for (int line : part.file.lineMap().linesOf(part.name, site.line()).toArray()) {
        int column = site.byteColumn().orElse(0);
        Optional<Position> character =
            column < 1 ? Optional.empty() : part.file.atByteColumn(line, column);
        spots.add(new Spot(part.file, line, character));
      }
    }
    return spots;
  }

  private static boolean startsToken(String text, int offset) {
    char c = text.charAt(offset);
    return c > ' '
        && !(offset > 0 && CLexer.isWordPart(c) && CLexer.isWordPart(text.charAt(offset - 1)));
  }

  /** What the file of this name holds under its own name. */
  private List<Part> own(String name) throws InputException {
    List<Part> parts = ownParts.get(name);
    if (parts == null) {
      parts = new ArrayList<>();
      SourceFile source = sources.named(name).orElse(null);
      if (source != null) {
        for (String presumed : file(source).lineMap().names()) {
          if (presumed.equals(CLineMap.OWN_NAME) || isSamePath(presumed, name)) {
            parts.add(new Part(file(source), presumed));
          }
        }
      }
      ownParts.put(name, parts);
    }
    return parts;
  }

  /** What the markers of any file put under this name. */
  private List<Part> marked(String name) {
    return markedParts.computeIfAbsent(
        name,
        key -> {
          List<Part> similar = byFileName().getOrDefault(Sources.fileName(name), List.of());
          List<Part> equal = similar.stream().filter(part -> part.name.equals(name)).toList();
          return equal.isEmpty()
              ? similar.stream().filter(part -> isSamePath(part.name, name)).toList()
              : equal;
        });
  }

  private Map<String, List<Part>> byFileName() {
    if (byFileName == null) {
      byFileName = new HashMap<>();
      for (SourceFile source : sources.files()) {
        try {
          for (String name : file(source).lineMap().names()) {
            if (!name.equals(CLineMap.OWN_NAME)) {
              byFileName
                  .computeIfAbsent(Sources.fileName(name), key -> new ArrayList<>())
                  .add(new Part(file(source), name));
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
