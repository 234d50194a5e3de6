package io.github.witnesskit.locate;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.source.CCall;
import io.github.witnesskit.source.CFile;
import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.source.CSources;
import io.github.witnesskit.source.CSources.Spot;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Locates calls and targets in C sources. */
final class CLocator implements Locator {
  /**
   * The calls of one function that a site can mean.
   *
   * @param location has no column if they are several
   * @param type empty if it is unknown
   */
  private record Choice(Location location, Optional<CNondetType> type) {}

  private final CSources sources;
  private final List<DataModel> models;
  private final Map<SiteKey, List<Choice>> nondetChoices = new HashMap<>();
  private final Map<SiteKey, List<Choice>> forkChoices = new HashMap<>();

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

  CLocator(CSources sources, Optional<DataModel> dataModel) {
    this.sources = sources;
    models = dataModel.map(List::of).orElse(List.of(DataModel.LP64, DataModel.ILP32));
  }

  @Override
  public void prepare(SourceFile file) {
    try {
      sources.file(file).outline();
    } catch (InputException e) {
      // Whoever needs the file meets the same problem, and reports it.
    }
  }

  @Override
  public synchronized Location call(Counterexample.Returned returned, Diagnostics diagnostics)
      throws InputException {
    List<Choice> choices = choices(returned.site(), false);
    List<Choice> fitting = new ArrayList<>(1);
    for (Choice choice : choices) {
      if (fit(choice.type, returned.value()).isPresent()) {
        fitting.add(choice);
      }
    }
    if (fitting.isEmpty()) {
      throw new InputException(
          "wrong-type",
          reported(returned.site()),
          "the call returns " + typeName(choices.get(0).type) + ", not " + returned.value());
    }
    // A float fits a double too, and an int a long: a call of the value's own type comes first.
    List<Choice> same =
        fitting.size() == 1
            ? fitting
            : fitting.stream().filter(c -> hasType(c, returned.value().type())).toList();
    return theOne(same.isEmpty() ? fitting : same, returned.site(), diagnostics);
  }

  @Override
  public synchronized Location fork(Counterexample.Forked fork, Diagnostics diagnostics)
      throws InputException {
    return theOne(choices(fork.site(), true), fork.site(), diagnostics);
  }

  @Override
  public Location target(Violation violation, List<String> skipped, Diagnostics diagnostics)
      throws InputException {
    List<CallSite> frames =
        violation.frames().stream()
            .filter(f -> sources.knows(reported(f).file()))
            .limit(2)
            .toList();
    if (frames.isEmpty()) {
      throw new InputException(
          "no-target",
          Place.NONE,
          violation.frames().isEmpty()
              ? "the place of the violation is unknown"
              : "the violation lies outside the task's sources");
    }
    CTargetFinder finder = new CTargetFinder(spots(frames.get(0)));
    if (frames.size() == 2) {
      CTargetFinder next = new CTargetFinder(existingSpots(frames.get(1)));
      finder = finder.yieldsTo(next) ? next : finder;
    }
    return finder.find(reported(frames.get(0)), diagnostics);
  }

  @Override
  public Property defaultProperty(Violation violation, Diagnostics diagnostics)
      throws InputException {
    throw new InputException("no-property", Place.NONE, "a C task needs its property");
  }

  @Override
  public List<Call> callsOn(SourceFile source, int line) throws InputException {
    CFile file = sources.file(source);
    List<Call> calls = new ArrayList<>();
    for (CCall call : new CCallFinder(new Spot(file, line, Optional.empty())).nondetCallsOnLine()) {
      Optional<CNondetType> type = file.outline().typeOf(call.function());
      calls.add(
          new Call(
              CLocations.ofCall(file, call),
              call.start(),
              call.variable(),
              typeName(type),
              value -> fit(type, value)));
    }
    return calls;
  }

  @Override
  public List<Location> statementsOn(SourceFile source, int line) throws InputException {
    CFile file = sources.file(source);
    SourceText text = source.text();
    List<Location> starts = new ArrayList<>();
    for (int unit :
        file.outline().unitsStarting(text.lineStart(line), text.lineEnd(line)).toArray()) {
      starts.add(CLocations.ofUnit(file, unit));
    }
    return starts;
  }

  private Optional<Value> fit(Optional<CNondetType> type, Value value) {
    if (type.isEmpty()) {
      return Optional.of(value).filter(any -> any.type() != Value.Type.STRING);
    }
    Optional<Value> typed = type.get().fit(value, models.get(0));
    return typed.isPresent() || models.size() == 1 ? typed : type.get().fit(value, models.get(1));
  }

  private boolean hasType(Choice choice, Value.Type type) {
    return choice.type.map(own -> own.valueType(models.get(0)) == type).orElse(true);
  }

  private static String typeName(Optional<CNondetType> type) {
    return type.map(CNondetType::toString).orElse("a number");
  }

  private static Location theOne(List<Choice> choices, CallSite site, Diagnostics diagnostics)
      throws InputException {
    Location first = choices.get(0).location;
    if (choices.size() == 1 && first.column().isPresent()) {
      return first;
    }
    for (Choice other : choices) {
      if (other.location.line() != first.line() || !other.location.file().equals(first.file())) {
        throw new InputException(
            "unlocated", reported(site), "this can mean calls on more than one line");
      }
    }
    diagnostics.warning(
        "no-column",
        Place.of(first.file(), first.line()),
        "a macro hides the call, or this line has several, so the waypoint has no column");
    return CLocations.withoutColumn(first);
  }

  /** Never empty. */
  private List<Choice> choices(CallSite site, boolean fork) throws InputException {
    Map<SiteKey, List<Choice>> cache = fork ? forkChoices : nondetChoices;
    SiteKey key = SiteKey.of(site);
    List<Choice> choices = cache.get(key);
    if (choices == null) {
      Map<String, Choice> found = new LinkedHashMap<>();
      for (Spot spot : spots(site)) {
        CCallFinder finder = new CCallFinder(spot);
        for (CCall call : fork ? finder.forks() : finder.nondetCalls(key.compiled)) {
          Location at = CLocations.ofCall(spot.file(), call);
          found.merge(
              at.file() + ":" + at.line() + ":" + call.function(),
              new Choice(at, spot.file().outline().typeOf(call.function())),
              (one, other) -> new Choice(CLocations.withoutColumn(one.location), one.type));
        }
      }
      if (found.isEmpty()) {
        throw new InputException(
            "unlocated",
            key.place,
            (fork ? "no call" : "no nondet call") + " is here (is this the verified source?)");
      }
      choices = List.copyOf(found.values());
      cache.put(key, choices);
    }
    return choices;
  }

  private List<Spot> spots(CallSite site) throws InputException {
    List<Spot> spots = existingSpots(site);
    if (spots.isEmpty()) {
      throw new InputException(
          "unlocated",
          reported(site),
          sources.knows(reported(site).file())
              ? "the source has no such line"
              : "this names no single file of the task");
    }
    return spots;
  }

  private List<Spot> existingSpots(CallSite site) throws InputException {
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

  private static Place reported(CallSite site) {
    if (site instanceof CallSite.InDebugInfo in) {
      return new Place(in.file(), in.line(), in.byteColumn().orElse(0));
    }
    return site instanceof CallSite.InFile in
        ? new Place(in.file(), in.line(), in.column().orElse(0))
        : Locator.placeOf(site);
  }
}
