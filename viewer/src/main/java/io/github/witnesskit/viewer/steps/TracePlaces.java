package io.github.witnesskit.viewer.steps;

import io.github.witnesskit.CallSite.InDebugInfo;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.smackd.SmackSources;
import io.github.witnesskit.smackd.Step;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** Finds the spots of a trace's positions, which count bytes and follow {@code #line}. */
final class TracePlaces {
  private final SourceSpots spots;
  private final Optional<SmackSources> sources;
  private final Optional<Resolver> resolver;
  private final Map<InDebugInfo, SourceSpot> known = new HashMap<>();

  TracePlaces(Timeline timeline) {
    spots = timeline.spots;
    resolver = timeline.resolver;
    sources =
        timeline.task.flatMap(
            task -> timeline.resolver.map(known -> SmackSources.of(task, known.index())));
  }

  Optional<SmackSources> sources() {
    return sources;
  }

  boolean isLibrary(InDebugInfo position) {
    if (sources.isPresent()) {
      return sources.get().isLibrary(position.file());
    }
    return new Step(OptionalInt.empty(), position, "").isInternal();
  }

  SourceSpot spot(InDebugInfo position) {
    return known.computeIfAbsent(position, this::find);
  }

  /** Whether the source shows that a name at a spot is a variable of the function around it. */
  boolean hasLocal(String name, SourceSpot spot) {
    if (spot.file == null || resolver.isEmpty()) {
      return false;
    }
    // In int total = 1; the spot may be the name itself, whose scope begins after it.
    int offset = spot.caret < 0 ? spot.to : spot.caret + name.length();
    return resolver.get().index().isKnownLocal(name, spot.file, offset);
  }

  private SourceSpot find(InDebugInfo position) {
    Place stated = position.place();
    if (sources.isEmpty() || isLibrary(position) || position.line() < 1) {
      return spots.outside(stated);
    }
    try {
      return sources
          .get()
          .locate(position)
          .map(spots::inTrace)
          .orElseGet(
              () ->
                  spots.without(
                      stated,
                      Place.of(stated.file()),
                      "the task has no single line for some places in this file"));
    } catch (InputException e) {
      return spots.without(stated, e.diagnostic().place(), e.diagnostic().message());
    }
  }
}
