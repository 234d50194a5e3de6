package io.github.witnesskit.source.c;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceLimits;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.source.Sources;
import io.github.witnesskit.source.c.read.Unit;
import io.github.witnesskit.source.c.read.UnitReader;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The facts of a C program. Each file is read once, when it is first needed. Safe for several
 * threads.
 */
public final class CFacts {
  private final Sources sources;
  private final IdentityHashMap<SourceFile, LazyUnit> units = new IdentityHashMap<>();
  private final PresumedFiles presumed;

  public CFacts(Sources sources) {
    this.sources = sources;
    presumed = new PresumedFiles(sources);
    for (SourceFile file : sources.files()) {
      units.put(file, new LazyUnit(file));
    }
  }

  public Sources sources() {
    return sources;
  }

  /**
   * The constructs and names of one of the {@link #sources}.
   *
   * @throws SourceException if it cannot be read, or is past a limit
   */
  public Unit unit(SourceFile file) throws SourceException {
    return requireNonNull(units.get(file)).get();
  }

  /** Whether a name is that of a file of the program, or one that its line markers presume. */
  public boolean knows(String fileName) {
    return sources.named(fileName).isPresent() || presumed.isMarked(fileName);
  }

  /** The file names that line markers and {@code #line} presume. */
  public List<String> presumedNames() {
    return presumed.markedNames();
  }

  /**
   * The lines that a compiler calls by a file name and a number. After {@code #line 7 "b.c"}, the
   * next line is line 7 of b.c, and markers can give one number to several lines.
   *
   * @param byteColumn counts bytes from 1, as compilers do; 0 if it is unknown
   */
  public List<SourceLine> presumedLines(String fileName, int line, int byteColumn)
      throws SourceException {
    return presumed.lines(fileName, line, byteColumn);
  }

  /** Reads a file at most once, also if that fails. */
  private final class LazyUnit {
    private final SourceFile file;
    private @Nullable Unit unit;
    private @Nullable SourceException failure;

    LazyUnit(SourceFile file) {
      this.file = file;
    }

    synchronized Unit get() throws SourceException {
      if (failure != null) {
        throw failure;
      }
      if (unit == null) {
        try {
          unit = UnitReader.of(file, file.text(), sources).read();
        } catch (SourceException e) {
          failure = e;
          throw e;
        } catch (OutOfMemoryError e) {
          failure = SourceLimits.exceedsHeap(file);
          throw failure;
        }
      }
      return unit;
    }
  }
}
