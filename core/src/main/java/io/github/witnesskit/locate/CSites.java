package io.github.witnesskit.locate;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.source.CCall;
import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.source.CSources;
import io.github.witnesskit.source.CSources.Spot;
import io.github.witnesskit.source.SourceFile;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the places and calls that a reported site in C can mean. For one thread at a time. */
final class CSites {
  /**
   * The calls of one function that a site can mean.
   *
   * @param location has no column if they are several
   * @param type empty if it is unknown
   */
  record Choice(Location location, Optional<CNondetType> type) {}

  /** A site with its own hashing, as that of a record is slow to start. */
  private record SiteKey(Place place, boolean compiled) {
    static SiteKey of(CallSite site) {
      return new SiteKey(reported(site), site instanceof CallSite.InDebugInfo);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof SiteKey that
          && place.line() == that.place.line()
          && place.column() == that.place.column()
          && place.file().equals(that.place.file())
          && compiled == that.compiled;
    }

    @Override
    public int hashCode() {
      return (place.file().hashCode() * 31 + place.line()) * 8191 + place.column();
    }
  }

  private final CSources sources;
  private final Map<SiteKey, List<Choice>> nondetChoices = new HashMap<>();
  private final Map<SiteKey, List<Choice>> forkChoices = new HashMap<>();

  CSites(CSources sources) {
    this.sources = sources;
  }

  /** The nondet calls, or those that can start a thread. Never empty. */
  List<Choice> choices(CallSite site, boolean fork) throws InputException {
    Map<SiteKey, List<Choice>> cache = fork ? forkChoices : nondetChoices;
    SiteKey key = SiteKey.of(site);
    List<Choice> choices = cache.get(key);
    if (choices == null) {
      List<Spot> spots = spots(site);
      choices = find(spots, fork ? CCallFinder::forks : in -> in.nondetCallsAt(key.compiled));
      if (choices.isEmpty() && !fork) {
        choices = find(spots, in -> in.nondetCallsNear(key.compiled));
      }
      if (choices.isEmpty()) {
        throw new InputException(
            Code.UNLOCATED,
            key.place,
            (fork ? "no call" : "no nondet call") + " is here (is this the verified source?)");
      }
      cache.put(key, choices);
    }
    return choices;
  }

  private static List<Choice> find(List<Spot> spots, Function<CCallFinder, List<CCall>> calls)
      throws InputException {
    Map<String, Choice> found = new LinkedHashMap<>();
    for (Spot spot : spots) {
      for (CCall call : calls.apply(new CCallFinder(spot))) {
        Location at = CLocations.ofCall(spot.file(), call);
        found.merge(
            at.file() + ":" + at.line() + ":" + call.function(),
            new Choice(at, spot.file().outline().typeOf(call.function())),
            (one, other) -> new Choice(CLocations.withoutColumn(one.location), one.type));
      }
    }
    return List.copyOf(found.values());
  }

  List<Spot> spots(CallSite site) throws InputException {
    List<Spot> spots = existingSpots(site);
    if (spots.isEmpty()) {
      throw new InputException(
          Code.UNLOCATED,
          reported(site),
          sources.knows(reported(site).file())
              ? "the source has no such line"
              : "this names no single file of the task");
    }
    return spots;
  }

  List<Spot> existingSpots(CallSite site) throws InputException {
    if (site instanceof CallSite.InDebugInfo compiled) {
      return sources.spots(compiled);
    }
    Place at = reported(site);
    SourceFile source = sources.sources().named(at.file()).orElse(null);
    return source == null || !source.text().hasLine(at.line())
        ? List.of()
        : List.of(
            new Spot(
                sources.file(source), at.line(), source.text().position(at.line(), at.column())));
  }

  static Place reported(CallSite site) {
    if (site instanceof CallSite.InDebugInfo in) {
      return in.place();
    }
    return site instanceof CallSite.InFile in ? in.place() : Locator.placeOf(site);
  }
}
