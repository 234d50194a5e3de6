package io.github.witnesskit.viewer;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Task;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.source.Sources;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds places in the task's sources. One that is not there still gets a spot, without text. */
final class SourceSpots {
  private final @Nullable Sources sources;
  private final Diagnostics diagnostics;
  private final Map<String, SourceSpot> known = new HashMap<>();

  SourceSpots(Optional<Task> task, Diagnostics diagnostics) throws InputException {
    this.diagnostics = diagnostics;
    sources = task.isPresent() ? Sources.of(task.get()) : null;
    if (sources != null) {
      sources.diagnostics().forEach(diagnostics::add);
    }
  }

  Optional<Sources> sources() {
    return Optional.ofNullable(sources);
  }

  SourceSpot at(Location location) {
    String file =
        sources()
            .flatMap(all -> all.fileOf(location))
            .map(SourceFile::name)
            .orElse(location.file());
    return at(new Place(file, location.line(), location.column().orElse(0)));
  }

  /** The spot of a place that should be in the sources. A warning says so if it is not. */
  SourceSpot at(Place place) {
    return known.computeIfAbsent(key(place), key -> find(place));
  }

  /** The spot of a place that is not the program's, such as one in a library. */
  SourceSpot outside(Place place) {
    return known.computeIfAbsent(key(place), key -> new SourceSpot(place));
  }

  private static String key(Place place) {
    return place.line() + ":" + place.column() + ":" + place.file();
  }

  private SourceSpot find(Place place) {
    if (sources == null) {
      return new SourceSpot(place);
    }
    SourceFile file = sources.named(place.file()).orElse(null);
    if (file == null) {
      return without(place, Place.of(place.file()), "this names no single file of the task");
    }
    Place named = new Place(file.name(), place.line(), place.column());
    try {
      SourceText text = file.text();
      if (text.hasLine(place.line())) {
        return new SourceSpot(named, text);
      }
      return place.line() < 1
          ? new SourceSpot(named)
          : without(named, named, "the file has only " + text.lineCount() + " lines");
    } catch (InputException e) {
      return without(named, e.diagnostic().place(), e.diagnostic().message());
    }
  }

  /** The spot of a place whose source is missing for a reason that the user should know. */
  SourceSpot without(Place place, Place cause, String reason) {
    diagnostics.warning(Code.NO_SOURCE_LINE, cause, reason + ", so steps there have no source");
    return new SourceSpot(place);
  }
}
