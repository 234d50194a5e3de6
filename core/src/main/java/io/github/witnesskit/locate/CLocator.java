package io.github.witnesskit.locate;

import static io.github.witnesskit.locate.CSites.reported;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.locate.CSites.Choice;
import io.github.witnesskit.source.CCall;
import io.github.witnesskit.source.CFile;
import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.source.CSources;
import io.github.witnesskit.source.CSources.Spot;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Locates calls and targets in C sources. */
final class CLocator implements Locator {
  private final CSources sources;
  private final CSites sites;
  private final List<DataModel> models;

  CLocator(CSources sources, Optional<DataModel> dataModel) {
    this.sources = sources;
    sites = new CSites(sources);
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
    List<Choice> choices = sites.choices(returned.site(), false);
    List<Choice> fitting = new ArrayList<>(1);
    for (Choice choice : choices) {
      if (fit(choice.type(), returned.value()).isPresent()) {
        fitting.add(choice);
      }
    }
    if (fitting.isEmpty()) {
      throw new InputException(
          Code.WRONG_TYPE,
          reported(returned.site()),
          "the call returns " + typeName(choices.get(0).type()) + ", not " + returned.value());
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
    return theOne(sites.choices(fork.site(), true), fork.site(), diagnostics);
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
          Code.NO_TARGET,
          Place.NONE,
          violation.frames().isEmpty()
              ? "the place of the violation is unknown"
              : "the violation lies outside the task's sources");
    }
    CTargetFinder finder = new CTargetFinder(sites.spots(frames.get(0)));
    if (frames.size() == 2) {
      CTargetFinder next = new CTargetFinder(sites.existingSpots(frames.get(1)));
      finder = finder.yieldsTo(next) ? next : finder;
    }
    return finder.find(reported(frames.get(0)), diagnostics);
  }

  @Override
  public Property defaultProperty(Violation violation, Diagnostics diagnostics)
      throws InputException {
    throw new InputException(Code.NO_PROPERTY, Place.NONE, "a C task needs its property");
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
    return choice.type().map(own -> own.valueType(models.get(0)) == type).orElse(true);
  }

  private static String typeName(Optional<CNondetType> type) {
    return type.map(CNondetType::toString).orElse("a number");
  }

  private static Location theOne(List<Choice> choices, CallSite site, Diagnostics diagnostics)
      throws InputException {
    Location first = choices.get(0).location();
    if (choices.size() == 1 && first.column().isPresent()) {
      return first;
    }
    for (Choice other : choices) {
      if (other.location().line() != first.line()
          || !other.location().file().equals(first.file())) {
        throw new InputException(
            Code.UNLOCATED, reported(site), "this can mean calls on more than one line");
      }
    }
    diagnostics.warning(
        Code.NO_COLUMN,
        Place.of(first.file(), first.line()),
        "a macro hides the call, or this line has several, so the waypoint has no column");
    return CLocations.withoutColumn(first);
  }
}
