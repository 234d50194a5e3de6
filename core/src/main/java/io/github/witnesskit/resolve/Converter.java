package io.github.witnesskit.resolve;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Property;
import io.github.witnesskit.Violation;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.source.Candidates;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceLine;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Gives the waypoints of a witness that was read their exact places. */
final class Converter {
  private final Resolver resolver;
  private final Witness witness;
  private final Diagnostics diagnostics;
  private int forks;

  Converter(Resolver resolver, Witness witness, Diagnostics diagnostics) {
    this.resolver = resolver;
    this.witness = witness;
    this.diagnostics = diagnostics;
  }

  List<Waypoint> waypoints() throws InputException {
    List<Waypoint> converted = new ArrayList<>();
    for (Waypoint waypoint : witness.waypoints()) {
      Location at = waypoint.location();
      if (at.isAnywhere()) {
        converted.add(waypoint);
      } else if (resolver.isInJdk(at)) {
        diagnostics.note(
            Code.OUTSIDE_TASK, Place.of(at.file()), "this is the JDK's, so its edges are left out");
      } else {
        converted.add(convert(waypoint));
      }
    }
    return converted;
  }

  private Waypoint convert(Waypoint waypoint) throws InputException {
    Location at = waypoint.location();
    SourceFile file =
        resolver
            .fileOf(at)
            .orElseThrow(
                () ->
                    new InputException(
                        Code.UNLOCATED, at.place(), "this names no single file of the task"));
    if (waypoint instanceof Waypoint.Assumption assumption) {
      Optional<Waypoint.FunctionReturn> result = resolver.asResult(assumption);
      if (result.isPresent()) {
        return result.get();
      }
    }
    if (waypoint instanceof Waypoint.Target && at.column().isEmpty()) {
      boolean assertion =
          resolver.property().filter(p -> p.has(Property.Kind.VALID_ASSERT)).isPresent();
      Violation violation =
          Violation.of(
              assertion ? AssertionError.class.getName() : "",
              List.of(CallSite.inFile(file.name(), at.line(), 0)));
      return waypoint.at(
          new Choices(diagnostics)
              .start(resolver.index().violating(violation, List.of(), diagnostics)));
    }
    List<? extends Construct> meant = resolver.constructsOf(waypoint);
    if (meant.isEmpty()) {
      throw new InputException(
          Code.UNLOCATED,
          at.place(),
          "no waypoint of this type can stand here; is this the source that was verified?");
    }
    if (at.isWholeLine()
        && meant.get(0) instanceof Construct.Branch branch
        && waypoint instanceof Waypoint.Branching
        && (meant.size() > 1 || branch.isSwitch() || !branch.isOneTest())) {
      throw new InputException(
          Code.INEXPRESSIBLE,
          at.place(),
          "the control edge may mean only a part of this line's condition");
    }
    if (meant.size() > 1) {
      return waypoint.at(
          new Choices(diagnostics)
              .anchor(
                  new Candidates<>(new SourceLine(file, at.line(), Optional.empty()), meant),
                  CallSite.inFile(file.name(), at.line(), 0),
                  "call",
                  null));
    }
    Waypoint described = resolver.described(waypoint);
    if (described instanceof Waypoint.FunctionEnter enter
        && enter.action() != Action.AVOID
        && ((Construct.Call) meant.get(0)).startsThread()) {
      Waypoint.Fork fork =
          new Waypoint.Fork(++forks, enter.fork().flatMap(Waypoint.Fork::function));
      return new Waypoint.FunctionEnter(
          enter.location(), Optional.of(fork), enter.action(), enter.thread());
    }
    return described;
  }
}
