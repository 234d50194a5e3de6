package io.github.witnesskit.viewer.steps;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Constructs;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.Range;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.task.TaskSources;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds places in the task's sources. One that is not there still gets a spot, without text. */
final class SourceSpots {
  private record SpotKey(Place place, @Nullable Range construct) {}

  private final @Nullable Resolver resolver;
  private final Diagnostics diagnostics;
  private final Map<SpotKey, SourceSpot> known = new HashMap<>();
  private final Map<Place, SourceSpot> sourceless = new HashMap<>();
  private final Set<Place> explained = new HashSet<>();

  SourceSpots(Optional<Resolver> resolver, Diagnostics diagnostics) {
    this.resolver = resolver.orElse(null);
    this.diagnostics = diagnostics;
  }

  /** The spot of a location that should be in the sources. A warning says so if it is not. */
  SourceSpot at(Location location, Optional<? extends Construct> construct) {
    if (resolver == null || location.isAnywhere()) {
      return outside(location.place());
    }
    SourceFile file = resolver.fileOf(location).orElse(null);
    if (file == null) {
      return without(
          location.place(), Place.of(location.file()), "this names no single file of the task");
    }
    return in(file, location.line(), location.column().orElse(0), construct);
  }

  /**
   * The spot of a site as a verifier reported it.
   *
   * @param expected whether to warn if the sources lack it, as they do a frame of the JDK
   */
  SourceSpot at(CallSite site, boolean expected) {
    Place stated = site.place();
    if (resolver == null) {
      return outside(stated);
    }
    try {
      List<SourceLine> lines = resolver.index().lines(site, new Diagnostics());
      if (lines.size() != 1) {
        return without(stated, stated, "line markers give several lines this number");
      }
      SourceLine line = lines.get(0);
      int column = line.character().map(Position::column).orElse(0);
      return in(line.file(), line.number(), column, Optional.empty());
    } catch (InputException e) {
      if (!expected) {
        return outside(stated);
      }
      return without(stated, e.diagnostic().place(), e.diagnostic().message());
    }
  }

  /** The spot of a position in a trace, which for a call is the call's first character. */
  SourceSpot inTrace(Location location) {
    return at(location, callStartingAt(location));
  }

  /** The spot of a step that has no place. */
  SourceSpot nowhere() {
    return outside(Place.NONE);
  }

  /** The spot of a place that is not the program's, such as one in a library. */
  SourceSpot outside(Place place) {
    return sourceless.computeIfAbsent(place, SourceSpot::new);
  }

  /** The spot of a place whose source is missing for a reason that the user should know. */
  SourceSpot without(Place place, Place cause, String reason) {
    if (explained.add(place)) {
      diagnostics.warning(Code.NO_SOURCE_LINE, cause, reason + ", so steps there have no source");
    }
    return outside(place);
  }

  private SourceSpot in(
      SourceFile file, int line, int column, Optional<? extends Construct> construct) {
    Place place = new Place(file.name(), line, column);
    try {
      SourceText text = TaskSources.textOf(file);
      if (text.hasLine(line)) {
        return known.computeIfAbsent(
            new SpotKey(place, construct.map(Construct::range).orElse(null)),
            key -> new SourceSpot(place, file, text, key.construct()));
      }
      if (line < 1) {
        return outside(place);
      }
      return without(place, place, "the file has only " + text.lineCount() + " lines");
    } catch (InputException e) {
      return without(place, e.diagnostic().place(), e.diagnostic().message());
    }
  }

  private Optional<Construct.Call> callStartingAt(Location at) {
    if (resolver == null) {
      return Optional.empty();
    }
    SourceFile file = resolver.fileOf(at).orElse(null);
    if (file == null) {
      return Optional.empty();
    }
    try {
      Constructs<Construct.Call> calls = resolver.index().outline(file).calls();
      return TaskSources.textOf(file)
          .position(at.line(), at.column().orElse(0))
          .flatMap(
              start ->
                  calls
                      .innermost(start.offset())
                      .filter(call -> call.range().start().equals(start)));
    } catch (InputException e) {
      return Optional.empty(); // A file without an outline still shows its lines.
    }
  }
}
