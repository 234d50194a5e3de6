package io.github.witnesskit.locate;

import io.github.witnesskit.Context;
import io.github.witnesskit.Location;
import java.util.Optional;
import java.util.OptionalInt;

final class Old {
  private Old() {}

  static Location location(String file, int line, OptionalInt column, Context c) {
    return (column.isPresent()
            ? Location.of(file, line, column.getAsInt())
            : Location.of(file, line))
        .with(c);
  }

  static Context context(
      Optional<String> f,
      OptionalInt l,
      Optional<String> callee,
      Optional<String> c,
      Optional<String> m) {
    return Context.NONE
        .startingAt(f.orElse(null), l.orElse(0))
        .calling(callee.orElse(null))
        .inClass(c.orElse(null))
        .inFunction(m.orElse(null));
  }
}
