package io.github.witnesskit.source.c;

import io.github.witnesskit.InputException;
import io.github.witnesskit.io.Limits;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.Sources;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A C source, of which each view is built once, when it is first needed. */
final class CFile {
  final SourceFile source;
  private final Sources sources;
  private @Nullable CLineMap lineMap;
  private @Nullable CByteColumns columns;
  private @Nullable CUnit unit;
  private @Nullable InputException failure;

  CFile(SourceFile source, Sources sources) {
    this.sources = sources;
    this.source = source;
  }

  synchronized CUnit unit() throws InputException {
    if (failure != null) {
      throw failure;
    }
    if (unit == null) {
      try {
        unit = CReader.read(source, sources);
      } catch (InputException e) {
        failure = e;
        throw e;
      } catch (OutOfMemoryError e) {
        failure = Limits.exceedsHeap(source.name());
        throw failure;
      }
    }
    return unit;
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
