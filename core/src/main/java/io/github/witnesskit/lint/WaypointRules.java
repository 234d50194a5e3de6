package io.github.witnesskit.lint;

import io.github.witnesskit.Code;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.expression.Expressions;
import io.github.witnesskit.format.FieldPlaces;
import io.github.witnesskit.format.FieldPlaces.Field;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.resolve.Locations;
import io.github.witnesskit.resolve.PlaceWords;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.task.TypedValues;
import java.util.List;
import java.util.function.Function;

/** The rules for a waypoint that means one place of the program. */
final class WaypointRules {
  private final Program program;
  private final Waypoint waypoint;
  private final FieldPlaces places;
  private final Diagnostics findings;
  private final Location at;

  WaypointRules(Program program, Waypoint waypoint, FieldPlaces places, Diagnostics findings) {
    this.program = program;
    this.waypoint = waypoint;
    this.places = places;
    this.findings = findings;
    at = waypoint.location();
  }

  /** Returns what names mean at its place. */
  Function<String, Meaning> check() throws InputException {
    PlaceRules place = new PlaceRules(program, at, places, findings);
    SourceFile file = place.existing().orElse(null);
    if (file == null) {
      return Expressions.ANY_NAME;
    }
    ResultRules results = new ResultRules(program, places, findings);
    List<? extends Construct> found = program.resolver().constructsOf(waypoint);
    boolean mayBeUnseenCall = false;
    if (waypoint instanceof Waypoint.FunctionReturn && at.column().isEmpty()) {
      mayBeUnseenCall = results.warnsOfUnseenCall(at, file);
    }
    if (found.isEmpty()) {
      if (!mayBeUnseenCall) {
        place.wrong(PlaceWords.of(waypoint), this::anchors);
      }
      return Expressions.ANY_NAME;
    }
    Construct meant = found.get(0);
    place.checkFunction(meant);
    if (waypoint instanceof Waypoint.FunctionReturn result) {
      results.check(result, candidates(waypoint, program.resolver()));
    } else if (waypoint instanceof Waypoint.Target) {
      new TargetRules(program, file)
          .check(at, candidates(waypoint, program.resolver()), place, places, findings);
    } else if (waypoint instanceof Waypoint.Branching way) {
      checkWay(way.branch(), (Construct.Branch) meant);
    } else {
      place.checkInBlock(meant);
    }
    return meant.scope()::meaningOf;
  }

  /** Validators bind a value or a target without a column to the leftmost place that it fits. */
  static List<? extends Construct> candidates(Waypoint waypoint, Resolver resolver)
      throws InputException {
    if (waypoint.location().column().isPresent()) {
      return resolver.constructsOf(waypoint);
    }
    return resolver.suitableFor(waypoint);
  }

  private void checkWay(String way, Construct.Branch branch) {
    if (Waypoint.Branching.isWay(way) && !TypedValues.canTake(branch, way)) {
      findings.error(
          Code.BAD_CONSTRAINT,
          places.of(Field.VALUE),
          branch.isSwitch()
              ? at + " is a switch; write an integer or default"
              : at + " is no switch; write true or false");
    }
  }

  private List<Position> anchors(int line) throws InputException {
    Location other = Location.of(at.file(), line).with(at.context());
    return program.resolver().suitableFor(waypoint.at(other)).stream()
        .filter(found -> !Locations.isHidden(found))
        .map(found -> waypoint instanceof Waypoint.Target ? found.range().start() : found.anchor())
        .toList();
  }
}
