package io.github.witnesskit.resolve.c;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Constructs;
import io.github.witnesskit.source.NondetType;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.source.c.CFacts;
import io.github.witnesskit.source.c.read.Unit;
import io.github.witnesskit.task.Candidates;
import io.github.witnesskit.task.TypedValues;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the calls that a reported site can mean. A compiler puts all that a macro expands to at the
 * macro's name, so its place for {@code f()} in {@code assume(f())} is that of {@code assume}. Safe
 * for several threads.
 */
public final class CallFinder {
  /** The calls that are looked for. */
  private enum Wanted {
    NONDET_AT_CHARACTER,
    NONDET_NEARBY,
    FORK
  }

  /** All of a site that matters here. A record's own equals and hashCode are slow to link. */
  private record Site(
      String file, int line, int column, boolean isCompiled, Optional<String> callee) {
    @Override
    public boolean equals(@Nullable Object object) {
      return object instanceof Site other
          && line == other.line
          && column == other.column
          && isCompiled == other.isCompiled
          && file.equals(other.file)
          && callee.equals(other.callee);
    }

    @Override
    public int hashCode() {
      return (file.hashCode() + line) * 8191 + column;
    }
  }

  private final CFacts program;
  private final SiteLines siteLines;

  /** A long run names the same few sites again and again. */
  private final Map<Site, Candidates<Construct.Call>> knownNondetCalls = new HashMap<>();

  public CallFinder(CFacts program) {
    this.program = program;
    siteLines = new SiteLines(program);
  }

  /**
   * The nondet calls that can have returned a value at a site.
   *
   * @throws InputException if no call there can have
   */
  public Candidates<Construct.Call> returning(Value value, CallSite site, Optional<DataModel> model)
      throws InputException, SourceException {
    Candidates<Construct.Call> all = nondetCalls(site);
    List<Construct.Call> fitting = new ArrayList<>(1);
    List<Construct.Call> ofSameType = new ArrayList<>(1);
    for (Construct.Call call : all.constructs()) {
      NondetType type = typeOf(call);
      if (TypedValues.fit(type, value, model).isPresent()) {
        fitting.add(call);
        if (mayBeTypeOf(value, type, model)) {
          ofSameType.add(call);
        }
      }
    }
    if (fitting.isEmpty()) {
      NondetType type = typeOf(all.constructs().get(0));
      throw new InputException(
          Code.WRONG_TYPE, site.place(), "the call returns " + type + ", not " + value.literal());
    }
    if (all.constructs().size() == 1) {
      return all;
    }
    // A float fits a double too, and an int a long: a call of the value's own type comes first.
    return onOneLine(all.line(), ofSameType.isEmpty() ? fitting : ofSameType, site);
  }

  /**
   * The calls that can have started a thread at a site.
   *
   * @throws InputException if there is none
   */
  public Candidates<Construct.Call> forking(CallSite site) throws InputException, SourceException {
    Candidates<Construct.Call> found = find(site, Wanted.FORK);
    if (found.constructs().isEmpty()) {
      program.unit(found.line().file()).outline().requireKnownCalls(found.line().number());
      throw missing("call", site);
    }
    return onOneLine(found.line(), found.constructs(), site);
  }

  /** A call through a pointer can return any number. */
  private static NondetType typeOf(Construct.Call call) {
    return call.nondetType().orElse(NondetType.Unknown.NUMBER);
  }

  private static boolean mayBeTypeOf(Value value, NondetType type, Optional<DataModel> model) {
    if (!(type instanceof CNondetType known)) {
      return true;
    }
    return switch (value.type()) {
      case BOOLEAN -> known == CNondetType.BOOL;
      case BYTE, CHAR -> known.widthInLp64() == Byte.SIZE;
      case SHORT -> known.widthInLp64() == Short.SIZE;
      default -> promotesTo(value.type(), known, model);
    };
  }

  /** A long is reported as one, also where it has the 32 bits of an int. */
  private static boolean promotesTo(Value.Type type, CNondetType known, Optional<DataModel> model) {
    return TypedValues.valueType(known, DataModel.LP64) == type
        || TypedValues.valueType(known, model.orElse(DataModel.LP64)) == type;
  }

  private synchronized Candidates<Construct.Call> nondetCalls(CallSite site)
      throws InputException, SourceException {
    Place place = site.place();
    Optional<String> callee =
        site instanceof CallSite.InDebugInfo in ? in.callee() : Optional.empty();
    Site key = new Site(place.file(), place.line(), place.column(), isCompiled(site), callee);
    Candidates<Construct.Call> found = knownNondetCalls.get(key);
    if (found != null) {
      return found;
    }
    found = find(site, Wanted.NONDET_AT_CHARACTER);
    if (found.constructs().isEmpty()) {
      found = find(site, Wanted.NONDET_NEARBY);
    }
    if (found.constructs().isEmpty()) {
      throw missing("nondet call", site);
    }
    found = withCallee(found, site);
    knownNondetCalls.put(key, found);
    return found;
  }

  /** An event may name a function only for its type, so a name that no call has rules out none. */
  private static Candidates<Construct.Call> withCallee(
      Candidates<Construct.Call> all, CallSite site) {
    List<Construct.Call> named = new ArrayList<>(all.constructs());
    named.removeIf(call -> !SiteLines.fitsCallee(call, site));
    boolean isSpelled = named.stream().anyMatch(call -> call.callee().isPresent());
    return isSpelled ? new Candidates<>(all.line(), named) : all;
  }

  /** Looks on each line that the site can mean. The result names the first that has a call. */
  private Candidates<Construct.Call> find(CallSite site, Wanted wanted)
      throws InputException, SourceException {
    List<SourceLine> lines = siteLines.required(site);
    SourceLine first = lines.get(0);
    Set<Construct.Call> found = new LinkedHashSet<>();
    for (SourceLine line : lines) {
      Unit unit = program.unit(line.file());
      if (found.isEmpty()) {
        first = line;
      }
      found.addAll(
          switch (wanted) {
            case NONDET_AT_CHARACTER -> nondetCallsAt(site, line, unit);
            case NONDET_NEARBY -> nondetCallsNear(site, line, unit);
            case FORK -> forks(line, unit);
          });
    }
    return new Candidates<>(first, List.copyOf(found));
  }

  private static List<Construct.Call> nondetCallsAt(CallSite site, SourceLine line, Unit unit) {
    if (line.character().isEmpty()) {
      return List.of();
    }
    int offset = line.character().get().offset();
    if (isCompiled(site)) {
      List<Construct.Call> calls = nondet(callsAroundAndWithin(offset, unit));
      boolean hasNamedCall = calls.stream().anyMatch(call -> call.nondetType().isPresent());
      if (hasNamedCall) {
        // The position of the argument in (*f)(__VERIFIER_nondet_int()) is not that of the outer
        // call.
        calls.removeIf(call -> call.nondetType().isEmpty() && call.startOffset() < offset);
      }
      return calls;
    }
    List<Construct.Call> around = callsAround(offset, unit);
    List<Construct.Call> named =
        around.stream().filter(call -> call.nondetType().isPresent()).toList();
    // In (*f)(__VERIFIER_nondet_int()), a character of the inner call means that one.
    return named.isEmpty() ? nondet(around) : named;
  }

  /** For a character with no nondet call: what may be a macro there, or the calls on the line. */
  private static List<Construct.Call> nondetCallsNear(CallSite site, SourceLine line, Unit unit) {
    if (isCompiled(site) && line.character().isPresent()) {
      Construct.Call macro = unit.possibleMacros().get(line.character().get().offset());
      if (macro != null) {
        return List.of(macro);
      }
    }
    return nondet(unit.outline().calls().touching(line.number()));
  }

  /** The calls of a known starter such as {@code pthread_create}, or else the one that is there. */
  private static List<Construct.Call> forks(SourceLine line, Unit unit) {
    Constructs<Construct.Call> calls = unit.outline().calls();
    if (line.character().isEmpty()) {
      return starters(calls.touching(line.number()));
    }
    int offset = line.character().get().offset();
    List<Construct.Call> atCharacter = starters(callsAroundAndWithin(offset, unit));
    if (!atCharacter.isEmpty()) {
      return atCharacter;
    }
    Optional<Construct.Call> named = unit.macroOrCallStartingAt(offset);
    if (named.isPresent()) {
      return List.of(named.get());
    }
    List<Construct.Call> onLine = starters(calls.touching(line.number()));
    if (!onLine.isEmpty()) {
      return onLine;
    }
    return calls.innermost(offset).stream().toList();
  }

  /** The calls that a character is part of, the outermost first. */
  private static List<Construct.Call> callsAround(int offset, Unit unit) {
    List<Construct.Call> around = new ArrayList<>(unit.outline().calls().around(offset));
    Collections.reverse(around);
    return around;
  }

  /** The calls around a character, and those within the macro or call that starts at it. */
  private static List<Construct.Call> callsAroundAndWithin(int offset, Unit unit) {
    Optional<Construct.Call> named = unit.macroOrCallStartingAt(offset);
    if (named.isEmpty()) {
      return callsAround(offset, unit);
    }
    List<Construct.Call> found = new ArrayList<>();
    for (Construct.Call call : callsAround(offset, unit)) {
      if (call.startOffset() < offset) {
        found.add(call);
      }
    }
    found.addAll(unit.outline().calls().startingIn(named.get().range()));
    return found;
  }

  /** The nondet calls, and those through a pointer, which may be. */
  private static List<Construct.Call> nondet(List<Construct.Call> calls) {
    List<Construct.Call> found = new ArrayList<>(1);
    for (Construct.Call call : calls) {
      if (call.nondetType().isPresent() || mayCallAnything(call)) {
        found.add(call);
      }
    }
    return found;
  }

  private static boolean mayCallAnything(Construct.Call call) {
    return call.callee().isEmpty() && !call.isVoid();
  }

  private static List<Construct.Call> starters(List<Construct.Call> calls) {
    return calls.stream().filter(Construct.Call::startsThread).toList();
  }

  private static boolean isCompiled(CallSite site) {
    return site instanceof CallSite.InDebugInfo;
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
