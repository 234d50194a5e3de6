package io.github.witnesskit.locate;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.source.CCall;
import io.github.witnesskit.source.CFile;
import io.github.witnesskit.source.COutline;
import io.github.witnesskit.source.Position;
import java.util.Optional;
import java.util.OptionalInt;

/** Builds the locations in a C source, with their context. */
final class CLocations {
  private CLocations() {}

  static Location ofCall(CFile file, CCall call) throws InputException {
    Location close = of(file, call.start(), call.end(), Optional.of(call.function()));
    return call.form() == CCall.Form.HIDDEN ? withoutColumn(close) : close;
  }

  static Location ofUnit(CFile file, int offset) throws InputException {
    Position start = file.source().text().position(offset);
    return of(file, start, start, Optional.empty());
  }

  static Location withoutColumn(Location at) {
    return Old.location(at.file(), at.line(), OptionalInt.empty(), at.context());
  }

  private static Location of(CFile file, Position start, Position at, Optional<String> callee)
      throws InputException {
    return Old.location(
        file.source().name(),
        at.line(),
        OptionalInt.of(at.column()),
        Old.context(
            Optional.of(file.source().relativeName()),
            OptionalInt.of(start.line()),
            callee,
            Optional.empty(),
            file.outline()
                .functionAt(start.offset())
                .map(COutline.Function::name)
                .filter(name -> !name.isEmpty())));
  }
}
