package io.github.witnesskit.source;

import io.github.witnesskit.InputException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A C source, of which each index is built once, when it is first needed. */
public final class CFile {
  private final SourceFile source;
  private final Sources sources;
  private @Nullable CLineMap lineMap;
  private @Nullable CByteColumns columns;
  private @Nullable COutline outline;

  CFile(SourceFile source, Sources sources) {
    this.sources = sources;
    this.source = source;
  }

  public SourceFile source() {
    return source;
  }

  /**
   * The calls, statements and functions of the file.
   *
   * @throws InputException if it cannot be read, or is past a limit
   */
  public synchronized COutline outline() throws InputException {
    if (outline == null) {
      outline = new COutliner(source.name(), source.text(), new CMacros(this::header)).outline();
    }
    return outline;
  }

  private Optional<SourceFile> header(String name) {
    String directory = source.name().substring(0, source.name().lastIndexOf('/') + 1);
    return sources.named(directory + name).or(() -> sources.named(name));
  }

  synchronized CLineMap lineMap() throws InputException {
    if (lineMap == null) {
      lineMap = new CLineMap(source.text());
    }
    return lineMap;
  }

  synchronized Optional<Position> atByteColumn(int line, int byteColumn) throws InputException {
    if (columns == null) {
      columns = new CByteColumns(source.bytes(), source.text());
    }
    return columns.position(line, byteColumn);
  }
}
