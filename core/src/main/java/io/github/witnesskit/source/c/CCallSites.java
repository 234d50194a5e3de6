package io.github.witnesskit.source.c;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.source.Candidates;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Constructs;
import io.github.witnesskit.source.NondetType;
import io.github.witnesskit.source.SourceLine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds the calls that reported sites mean. A long run names the same few again and again. */
final class CCallSites {
  /** The calls that are looked for. */
  private enum Wanted {
    NONDET_AT,
    NONDET_NEAR,
    FORK
  }

  private final CFiles files;
  private final Map<String, Map<Long, Candidates<Construct.Call>>> known = new HashMap<>();

  CCallSites(CFiles files) {
    this.files = files;
  }

  Candidates<Construct.Call> returning(Value value, CallSite site, Optional<DataModel> model)
      throws InputException {
    Candidates<Construct.Call> all = nondetCalls(site);
    List<Construct.Call> fitting = new ArrayList<>(1);
    List<Construct.Call> same = new ArrayList<>(1);
    for (Construct.Call call : all.constructs()) {
      NondetType type = call.nondetType().orElseThrow();
      if (type.fit(value, model).isPresent()) {
        fitting.add(call);
        // A long is reported as one, also where it has the 32 bits of an int.
        if (!(type instanceof CNondetType own)
            || own.valueType(DataModel.LP64) == value.type()
            || own.valueType(model.orElse(DataModel.LP64)) == value.type()) {
          same.add(call);
        }
      }
    }
    if (fitting.isEmpty()) {
      NondetType type = all.constructs().get(0).nondetType().orElseThrow();
      throw new InputException(
          Code.WRONG_TYPE, site.place(), "the call returns " + type + ", not " + value.literal());
    }
    // A float fits a double too, and an int a long: a call of the value's own type comes first.
    return all.constructs().size() == 1
        ? all
        : onOneLine(all.line(), same.isEmpty() ? fitting : same, site);
  }

  Candidates<Construct.Call> forking(CallSite site) throws InputException {
    Candidates<Construct.Call> found = find(site, Wanted.FORK);
    if (found.constructs().isEmpty()) {
      throw missing("call", site);
    }
    return onOneLine(found.line(), found.constructs(), site);
  }

  private synchronized Candidates<Construct.Call> nondetCalls(CallSite site) throws InputException {
    Place place = site.place();
    Map<Long, Candidates<Construct.Call>> inFile = known.get(place.file());
    if (inFile == null) {
      inFile = new HashMap<>();
      known.put(place.file(), inFile);
    }
    // The factor exceeds twice any column, and spreads the lines over the table.
    long key =
        place.line() * 0x1_0000_2001L
            + place.column() * 2L
            + (site instanceof CallSite.InDebugInfo ? 1 : 0);
    Candidates<Construct.Call> found = inFile.get(key);
    if (found == null) {
      found = find(site, Wanted.NONDET_AT);
      found = found.constructs().isEmpty() ? find(site, Wanted.NONDET_NEAR) : found;
      if (found.constructs().isEmpty()) {
        throw missing("nondet call", site);
      }
      inFile.put(key, found);
    }
    return found;
  }

  private Candidates<Construct.Call> find(CallSite site, Wanted wanted) throws InputException {
    boolean compiled = site instanceof CallSite.InDebugInfo;
    List<SourceLine> lines = files.lines(site);
    SourceLine first = lines.get(0);
    Set<Construct.Call> found = new LinkedHashSet<>();
    for (SourceLine line : lines) {
      CCallFinder finder = new CCallFinder(line, files.unit(line.file()));
      first = found.isEmpty() ? line : first;
      found.addAll(
          switch (wanted) {
            case NONDET_AT -> finder.nondetCallsAt(compiled);
            case NONDET_NEAR -> finder.nondetCallsNear(compiled);
            case FORK -> finder.forks();
          });
    }
    return new Candidates<>(first, List.copyOf(found));
  }

  private static Candidates<Construct.Call> onOneLine(
      SourceLine line, List<Construct.Call> calls, CallSite site) throws InputException {
    if (!Constructs.shareLine(calls)) {
      throw new InputException(
          Code.UNLOCATED, site.place(), "this can mean calls on more than one line");
    }
    return new Candidates<>(line, calls);
  }

  private static InputException missing(String what, CallSite site) {
    return new InputException(
        Code.UNLOCATED, site.place(), "no " + what + " is here (is this the verified source?)");
  }
}
