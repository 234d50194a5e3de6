package io.github.witnesskit.resolve;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.expression.Expressions;
import io.github.witnesskit.format.Context;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.resolve.c.CTaskIndex;
import io.github.witnesskit.resolve.java.JavaTaskIndex;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Scope;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.task.Candidates;
import io.github.witnesskit.task.TaskIndex;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Makes one location of the constructs that a report can mean. One gives its column. Several on a
 * line give that line and a warning, as a column would be invented.
 */
final class Choices {
  private final TaskIndex index;
  private final Diagnostics diagnostics;

  /** A million values come from a few calls, so they share their locations. */
  private final IdentityHashMap<Construct, Location> known = new IdentityHashMap<>();

  private final Map<SourceLine, Boolean> linesOfSeveralFunctions = new HashMap<>();

  Choices(TaskIndex index, Diagnostics diagnostics) {
    this.index = index;
    this.diagnostics = diagnostics;
  }

  /**
   * The anchor of a waypoint or claim.
   *
   * @param kind what the constructs are, for messages
   * @throws InputException if they are not on one line
   */
  Location anchor(Candidates<?> candidates, CallSite site, String kind) throws InputException {
    Location at = locate(candidates, site, kind);
    warnIfInexact(at, candidates, kind);
    return at;
  }

  /** The same without the warning. */
  Location locate(Candidates<?> candidates, CallSite site, String kind) throws InputException {
    List<? extends Construct> constructs = candidates.constructs();
    if (constructs.isEmpty()) {
      return Locations.ofLine(candidates.line(), Locations.reported(site));
    }
    if (constructs.size() > 1) {
      return line(candidates, site, kind);
    }
    return exact(constructs.get(0), site);
  }

  /** Says why the location of some candidates has no column, if it has none. */
  void warnIfInexact(Location at, Candidates<?> candidates, String kind) {
    if (candidates.constructs().isEmpty()) {
      withoutColumn(at, "the source does not show which " + kind + " on this line is meant", "");
    } else if (candidates.constructs().size() > 1) {
      warnOfSeveral(at, kind);
    } else if (at.column().isEmpty()) {
      withoutColumn(
          at,
          whyHidden(candidates.constructs().get(0)),
          "; to be exact, verify the preprocessed source");
    }
  }

  private static String whyHidden(Construct construct) {
    if (construct instanceof Construct.Call call && call.exceededLimit().isPresent()) {
      return call.exceededLimit().get().reason();
    }
    return "a macro hides the call";
  }

  /** The anchor of the construct that a site is known to mean. */
  Location exact(Construct construct, CallSite site) throws InputException {
    Location at = known.get(construct);
    if (at == null) {
      at = Locations.marked(Locations.of(construct, Locations.reported(site)), construct, index);
      known.put(construct, at);
      if (construct instanceof Construct.Call call && index instanceof JavaTaskIndex java) {
        JavaChecks.check(call, at, java, diagnostics);
      }
    }
    return at;
  }

  /** The line that several constructs share. */
  Location line(Candidates<?> candidates, CallSite site, String kind) throws InputException {
    List<? extends Construct> constructs = candidates.constructs();
    Construct first = constructs.get(0);
    Construct last = constructs.get(constructs.size() - 1);
    Location at = exact(first, site);
    int line = at.line();
    if (first instanceof Construct.Branch branch) {
      // In } while (c ? a : b); the line that both share is not that of the do.
      line = Pointing.firstKeywordOn(last.anchor().line(), branch).line();
    }
    requireOn(line, first, last, site.place(), kind);
    Context context = Locations.of(last, Locations.reported(site)).context();
    if (!(first instanceof Construct.Call)) {
      context = context.sharingLine();
    } else if (index instanceof CTaskIndex && !allCall(context.callee(), constructs)) {
      // In nondet_int() + nondet_char(), a graph's resultfunction would pick one of the two.
      context = context.calling(null);
    }
    return withSureFunction(Location.of(at.file(), line).with(context), last);
  }

  private static boolean allCall(Optional<String> function, List<? extends Construct> calls) {
    for (Construct each : calls) {
      if (!((Construct.Call) each).callee().equals(function)) {
        return false;
      }
    }
    return true;
  }

  Location warnOfSeveral(Location line, String kind) {
    return withoutColumn(line, "more than one " + kind + " on this line fits", advice());
  }

  /** What names mean at the leftmost of some constructs, which is the one that validators take. */
  static Function<String, Scope.Meaning> namesAt(Candidates<?> candidates) {
    if (candidates.constructs().isEmpty()) {
      return Expressions.ANY_NAME;
    }
    return candidates.constructs().get(0).scope()::meaningOf;
  }

  /** The start of a target. */
  Location start(Candidates<?> candidates) throws InputException {
    List<? extends Construct> constructs = candidates.constructs();
    SourceLine line = candidates.line();
    if (constructs.isEmpty()) {
      return withoutColumn(
          Locations.ofLine(line, Context.NONE),
          "the source shows no statement on this line that can be the violation",
          "; Replay.settle() can find it");
    }
    Construct first = constructs.get(0);
    Construct last = constructs.get(constructs.size() - 1);
    Location at = Locations.startOf(last);
    boolean startTogether =
        first.file().equals(last.file())
            && first.range().start().offset() == last.range().start().offset();
    if (startTogether) {
      return at;
    }
    // An initialiser may start below the reported line, which is the one that validators can match.
    for (Construct construct : constructs) {
      if (startsOn(construct, line)) {
        last = construct;
      }
    }
    at = Locations.startOf(last);
    requireOn(at.line(), first, last, Place.of(line.file().name(), line.number()), "statement");
    return withoutColumn(
        withSureFunction(Locations.withoutColumn(at), last),
        "more than one statement on this line can be the violation",
        advice());
  }

  /**
   * Without a column, validators take the line's leftmost place, and refuse a function that is not
   * that place's. So a line such as {@code int f() { g(); } int h() { g(); }} names none.
   */
  private Location withSureFunction(Location line, Construct candidate) throws InputException {
    SourceLine key = new SourceLine(candidate.file(), line.line(), Optional.empty());
    Boolean isShared = linesOfSeveralFunctions.get(key);
    if (isShared == null) {
      Outline outline = index.outline(key.file());
      List<Construct> statements = new ArrayList<>(outline.statements().on(key.number()));
      statements.addAll(Pointing.statementsRunning(outline, key.number()));
      isShared = statements.stream().map(each -> each.scope().function()).distinct().count() > 1;
      linesOfSeveralFunctions.put(key, isShared);
    }
    return isShared ? line.with(line.context().inFunction(null)) : line;
  }

  private static boolean startsOn(Construct construct, SourceLine line) {
    return construct.file().equals(line.file())
        && construct.range().start().line() == line.number();
  }

  private Location withoutColumn(Location at, String reason, String advice) {
    diagnostics.warning(
        Code.NO_COLUMN,
        at.place(),
        reason + ", so there is no column and validators take the line's leftmost place" + advice);
    return at;
  }

  private String advice() {
    return index instanceof JavaTaskIndex
        ? "; to be exact, report a call index or a bytecode offset for a value, or a column, or use Replay.settle()"
        : "; to be exact, report a column, or use Replay.settle()";
  }

  private static void requireOn(int line, Construct first, Construct last, Place place, String kind)
      throws InputException {
    boolean bothTouchLine =
        last.range().start().line() <= line && line <= first.range().end().line();
    if (!bothTouchLine || !first.file().equals(last.file())) {
      throw new InputException(
          Code.UNLOCATED, place, "this can mean a " + kind + " on each of several lines");
    }
  }
}
