package io.github.witnesskit.locate;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.Context;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Property;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.Sources;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Completes the waypoints of a witness that was read, from the sources. */
final class Relocator {

  private final Locator locator;
  private final Witness witness;
  private final Diagnostics diagnostics;
  private final WitnessIndex index;
  private final boolean graph;
  private int forks;

  Relocator(Sources sources, Locator locator, Witness witness, Diagnostics diagnostics) {
    this.locator = locator;
    this.witness = witness;
    this.diagnostics = diagnostics;
    index = new WitnessIndex(sources, locator, witness);
    graph = witness.waypoints().stream().anyMatch(w -> w.location().isWholeLine());
  }

  /** The property tells which of a line's statements can be the target. */
  List<Waypoint> waypoints(Property property) throws InputException {
    List<Waypoint> located = new ArrayList<>();
    for (Waypoint waypoint : witness.waypoints()) {
      Location at = waypoint.location();
      if (at.isAnywhere()) {
        located.add(waypoint);
        continue;
      }
      SourceFile file = index.fileOf(at).orElse(null);
      if (file == null && index.isInJdk(at)) {
        diagnostics.note(
            Code.OUTSIDE_TASK, Place.of(at.file()), "this is the JDK's, so its edges are left out");
      } else if (file == null) {
        throw new InputException(
            Code.UNLOCATED, at.place(), "this names no single file of the task");
      } else if (!file.text().hasLine(at.line())) {
        throw new InputException(
            Code.UNLOCATED, at.place(), "the file has only " + file.text().lineCount() + " lines");
      } else if (waypoint instanceof Waypoint.FunctionReturn call) {
        located.add(functionReturn(call, file));
      } else if (waypoint instanceof Waypoint.Assumption assumption) {
        located.add(assumption(assumption, file));
      } else if (waypoint instanceof Waypoint.Branching branching) {
        located.add(
            new Waypoint.Branching(
                branch(at, file), branching.branch(), branching.action(), branching.thread()));
      } else if (waypoint instanceof Waypoint.FunctionEnter enter) {
        functionEnter(enter, file).ifPresent(located::add);
      } else {
        located.add(new Waypoint.Target(target(at, file, property), waypoint.thread()));
      }
    }
    return located;
  }

  private Waypoint functionReturn(Waypoint.FunctionReturn call, SourceFile file)
      throws InputException {
    Location at = call.location();
    Collection<List<Locator.Call>> nondet = index.line(file, at.line()).callsAt(at);
    if (call.constraint() instanceof Constraint.Result result && !nondet.isEmpty()) {
      return result(nondet, result.value(), call);
    }
    Location close =
        nondet.size() == 1 && nondet.iterator().next().size() == 1
            ? nondet.iterator().next().get(0).location()
            : anyCall(at, file).orElseThrow(() -> noCall(at));
    return new Waypoint.FunctionReturn(close, call.constraint(), call.action(), call.thread());
  }

  /** Empty for an edge that stands at a function's definition, which no YAML waypoint can. */
  private Optional<Waypoint> functionEnter(Waypoint.FunctionEnter enter, SourceFile file)
      throws InputException {
    Location call = anyCall(enter.location(), file).orElse(null);
    if (call == null) {
      if (graph && enter.fork().isEmpty()) {
        return Optional.empty();
      }
      throw noCall(enter.location());
    }
    boolean starts =
        enter.fork().isPresent()
            || (enter.action() != Action.AVOID
                && call.context()
                    .callee()
                    .filter(CCallFinder.THREAD_STARTERS::contains)
                    .isPresent());
    Optional<Waypoint.Fork> fork =
        starts
            ? Optional.of(new Waypoint.Fork(++forks, enter.fork().flatMap(Waypoint.Fork::function)))
            : Optional.empty();
    return Optional.of(new Waypoint.FunctionEnter(call, fork, enter.action(), enter.thread()));
  }

  private Waypoint assumption(Waypoint.Assumption assumption, SourceFile file)
      throws InputException {
    Location read = assumption.location();
    Location at = among(index.line(file, read.line()).statements(), read, file);
    if (assumption.constraint() instanceof Constraint.Variable variable) {
      List<Locator.Call> calls = new Assignments(index, file).of(assumption, variable.name(), at);
      if (!calls.isEmpty() && !index.fitting(List.of(calls), variable.value()).isEmpty()) {
        return result(List.of(calls), variable.value(), assumption);
      }
    }
    return new Waypoint.Assumption(
        at, assumption.constraint(), assumption.after(), assumption.action(), assumption.thread());
  }

  private Waypoint result(Collection<List<Locator.Call>> calls, Value value, Waypoint waypoint)
      throws InputException {
    List<WitnessIndex.Fit> fits = index.fitting(calls, value);
    if (fits.isEmpty()) {
      String type = calls.iterator().next().get(0).type();
      throw new InputException(
          Code.WRONG_TYPE,
          waypoint.location().place(),
          "the call returns " + type + ", which cannot be " + Printable.excerpt(value.toString()));
    }
    Location at = fits.get(0).calls().get(0).location();
    if (fits.size() > 1 || fits.get(0).calls().size() > 1) {
      at = Old.location(at.file(), at.line(), OptionalInt.empty(), at.context());
      diagnostics.warning(
          Code.NO_COLUMN,
          at.place(),
          "more than one call on this line can return the value, so the waypoint has no column");
    }
    Value typed = fits.size() == 1 ? fits.get(0).value() : value;
    return new Waypoint.FunctionReturn(
        at, new Constraint.Result(typed), waypoint.action(), waypoint.thread());
  }

  /** The {@code )} of a call that need not be a nondet call. */
  private Optional<Location> anyCall(Location at, SourceFile file) throws InputException {
    NavigableMap<Integer, SourceWords.AnyCall> onLine = index.words(file).callsClosedOn(at.line());
    List<SourceWords.AnyCall> calls =
        at.column().isPresent()
            ? Stream.ofNullable(onLine.get(at.column().getAsInt())).toList()
            : onLine.values().stream()
                .filter(call -> at.context().callee().map(call.callee()::equals).orElse(true))
                .limit(2)
                .toList();
    return calls.stream()
        .findFirst()
        .map(
            call ->
                calls.size() == 1
                    ? moved(
                        at,
                        file,
                        OptionalInt.of(call.close().column()),
                        call.start().line(),
                        Optional.of(call.callee()))
                    : moved(at, file, OptionalInt.empty(), at.line(), at.context().callee()));
  }

  private Location branch(Location at, SourceFile file) throws InputException {
    NavigableMap<Integer, SourceWords.Branch> branches = index.words(file).branchesOn(at.line());
    // GraphML has an edge for each operand of a condition, and YAML one waypoint for the whole.
    if (graph && (branches.size() != 1 || !branches.firstEntry().getValue().simple())) {
      throw new InputException(
          Code.INEXPRESSIBLE,
          at.place(),
          "the control edge may mean only a part of this line's condition");
    }
    return among(branches.navigableKeySet(), at, file);
  }

  /** An edge may name any line of the violating statement, as a stack frame does. */
  private Location target(Location at, SourceFile file, Property property) throws InputException {
    if (at.column().isPresent()) {
      return among(index.line(file, at.line()).statements(), at, file);
    }
    String thrown = property.has(Property.Kind.VALID_ASSERT) ? AssertionError.class.getName() : "";
    return locator.target(
        Violation.of(thrown, List.of(CallSite.inFile(file.name(), at.line(), 0))),
        List.of(),
        diagnostics);
  }

  /** Gives a location the only suitable column on its line, unless it has one. */
  private Location among(NavigableSet<Integer> columns, Location at, SourceFile file) {
    if (at.column().isPresent() && !columns.contains(at.column().getAsInt())) {
      diagnostics.warning(
          Code.WRONG_PLACE, at.place(), "no waypoint of this type can stand here; lint says more");
    }
    OptionalInt column =
        at.column().isEmpty() && columns.size() == 1
            ? OptionalInt.of(columns.first())
            : at.column();
    return moved(at, file, column, at.line(), at.context().callee());
  }

  private static InputException noCall(Location at) {
    return new InputException(
        Code.UNLOCATED,
        at.place(),
        "no such call closes here; is this the source that was verified?");
  }

  private static Location moved(
      Location at, SourceFile file, OptionalInt column, int startLine, Optional<String> callee) {
    Context context =
        Old.context(
            Optional.of(file.relativeName()),
            OptionalInt.of(startLine),
            callee,
            at.context().className(),
            at.context().function());
    return Old.location(file.name(), at.line(), column, context);
  }
}
