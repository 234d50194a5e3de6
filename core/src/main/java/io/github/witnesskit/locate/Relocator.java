package io.github.witnesskit.locate;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.Witness.InputFile;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.source.Sources;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** Completes the waypoints of a witness that was read, from the sources. */
final class Relocator {
  private static final Set<String> THREAD_STARTERS = Set.of("pthread_create", "thrd_create");

  private final Sources sources;
  private final Locator locator;
  private final Witness witness;
  private final Diagnostics diagnostics;
  private final CallMatcher matcher;
  private final boolean graph;
  private int forks;

  Relocator(Sources sources, Locator locator, Witness witness, Diagnostics diagnostics) {
    this.sources = sources;
    this.locator = locator;
    this.witness = witness;
    this.diagnostics = diagnostics;
    matcher = new CallMatcher(sources, locator, witness.metadata());
    graph = witness.metadata().isFromGraphml();
  }

  List<Waypoint> waypoints() throws InputException {
    for (InputFile listed : witness.metadata().files()) {
      SourceFile file = sources.named(listed.name()).orElse(null);
      if (file != null && !file.matches(listed)) {
        diagnostics.warning(
            "hash-mismatch",
            Place.of(file.name()),
            "the witness was written for another version of this file");
      }
    }
    List<Waypoint> located = new ArrayList<>();
    for (Waypoint waypoint : witness.waypoints()) {
      Location at = waypoint.location();
      SourceFile file = matcher.fileOf(at).orElse(null);
      if (file == null && matcher.isInJdk(at)) {
        diagnostics.note(
            "outside-task", Place.of(at.file()), "this is the JDK's, so its edges are left out");
      } else if (file == null) {
        throw new InputException("unlocated", at.place(), "this names no single file of the task");
      } else if (!file.text().hasLine(at.line())) {
        throw new InputException(
            "unlocated", at.place(), "the file has only " + file.text().lineCount() + " lines");
      } else {
        located.add(relocate(waypoint, file));
      }
    }
    return located;
  }

  private Waypoint relocate(Waypoint waypoint, SourceFile file) throws InputException {
    Location at = waypoint.location();
    if (waypoint instanceof Waypoint.FunctionReturn call) {
      Collection<List<Locator.Call>> calls = matcher.callsAt(at, file);
      return call.constraint() instanceof Constraint.Result result && !calls.isEmpty()
          ? result(calls, result.value(), call, file)
          : new Waypoint.FunctionReturn(
              anyCall(at, file), call.constraint(), call.action(), call.thread());
    }
    if (waypoint instanceof Waypoint.Assumption assumption) {
      return assumption(assumption, file);
    }
    if (waypoint instanceof Waypoint.Branching branching) {
      return new Waypoint.Branching(
          branch(at, file), branching.branch(), branching.action(), branching.thread());
    }
    if (waypoint instanceof Waypoint.FunctionEnter enter) {
      Location call = anyCall(at, file);
      boolean starts =
          enter.fork().isPresent()
              || (enter.action() != Action.AVOID
                  && call.context().callee().filter(THREAD_STARTERS::contains).isPresent());
      Optional<Waypoint.Fork> fork =
          starts
              ? Optional.of(
                  new Waypoint.Fork(++forks, enter.fork().flatMap(Waypoint.Fork::function)))
              : Optional.empty();
      return new Waypoint.FunctionEnter(call, fork, enter.action(), enter.thread());
    }
    return new Waypoint.Target(statement(at, file), waypoint.thread());
  }

  private Waypoint assumption(Waypoint.Assumption assumption, SourceFile file)
      throws InputException {
    Location at = statement(assumption.location(), file);
    if (assumption.constraint() instanceof Constraint.Variable variable) {
      Collection<List<Locator.Call>> calls =
          new Assignments(locator, matcher).of(assumption, variable.name(), at, file);
      if (!matcher.fitting(calls, variable.value()).isEmpty()) {
        return result(calls, variable.value(), assumption, file);
      }
    }
    return new Waypoint.Assumption(
        at, assumption.constraint(), assumption.after(), assumption.action(), assumption.thread());
  }

  private Waypoint result(
      Collection<List<Locator.Call>> calls, Value value, Waypoint waypoint, SourceFile file)
      throws InputException {
    List<CallMatcher.Fit> fits = matcher.fitting(calls, value);
    if (fits.isEmpty()) {
      String type = calls.iterator().next().get(0).type();
      throw new InputException(
          "wrong-type",
          waypoint.location().place(),
          "the call returns " + type + ", which cannot be " + Printable.excerpt(value.toString()));
    }
    Location at = fits.get(0).calls().get(0).location();
    if (fits.size() > 1 || fits.get(0).calls().size() > 1) {
      diagnostics.warning(
          "no-column",
          Place.of(file.name(), at.line()),
          "more than one call on this line can return the value, so the waypoint has no column");
      at = new Location(at.file(), at.line(), OptionalInt.empty(), at.context());
    }
    Value typed = fits.size() == 1 ? fits.get(0).value() : value;
    return new Waypoint.FunctionReturn(
        at, new Constraint.Result(typed), waypoint.action(), waypoint.thread());
  }

  /** The {@code )} of a call that need not be a nondet call. */
  private Location anyCall(Location at, SourceFile file) throws InputException {
    SourceText text = file.text();
    List<SourceWords.AnyCall> calls =
        at.column().isPresent()
            ? text
                .position(at.line(), at.column().getAsInt())
                .flatMap(close -> SourceWords.callClosedAt(text, close))
                .stream()
                .toList()
            : SourceWords.callsClosedOn(text, at.line()).stream()
                .filter(call -> at.context().callee().map(call.callee()::equals).orElse(true))
                .toList();
    if (calls.isEmpty()) {
      throw new InputException(
          "unlocated", at.place(), "no call closes here; is this the source that was verified?");
    }
    SourceWords.AnyCall call = calls.get(0);
    return calls.size() == 1
        ? moved(
            at,
            file,
            OptionalInt.of(call.close().column()),
            call.start().line(),
            Optional.of(call.callee()))
        : moved(at, file, OptionalInt.empty(), at.line(), at.context().callee());
  }

  private Location branch(Location at, SourceFile file) throws InputException {
    if (at.column().isPresent()) {
      return moved(at, file, at.column());
    }
    List<Position> keywords = SourceWords.branchesOn(file.text(), at.line());
    String line = file.text().line(at.line());
    // GraphML has an edge for each operand of a condition, and YAML one waypoint for the whole.
    if (graph && (keywords.size() != 1 || line.contains("&&") || line.contains("||"))) {
      throw new InputException(
          "inexpressible",
          at.place(),
          "the control edge may mean only a part of this line's condition");
    }
    return moved(
        at,
        file,
        keywords.size() == 1 ? OptionalInt.of(keywords.get(0).column()) : OptionalInt.empty());
  }

  private Location statement(Location at, SourceFile file) throws InputException {
    List<Location> statements =
        at.column().isPresent() ? List.of() : locator.statementsOn(file, at.line());
    return moved(at, file, statements.size() == 1 ? statements.get(0).column() : at.column());
  }

  private static Location moved(Location at, SourceFile file, OptionalInt column) {
    return moved(at, file, column, at.line(), at.context().callee());
  }

  private static Location moved(
      Location at, SourceFile file, OptionalInt column, int startLine, Optional<String> callee) {
    Location.Context context =
        new Location.Context(
            Optional.of(file.relativeName()),
            OptionalInt.of(startLine),
            callee,
            at.context().className(),
            at.context().function());
    return new Location(file.name(), at.line(), column, context);
  }
}
