package io.github.witnesskit.graphml;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Metadata.InputFile;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.format.Context;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** What an edge says of an exact place, and what it cannot say. */
class GraphmlWritingTest {
  private static final Metadata METADATA =
      Metadata.builder(Language.C)
          .dataModel(DataModel.LP64)
          .property(Property.UNREACH_CALL)
          .files(List.of(new InputFile("a.c", Optional.of("ab".repeat(32)))))
          .build();

  @Test
  void anExactBranchSendsItsOtherWayToASink() throws IOException {
    Location at = Location.of("a.c", 5, 3).with(Context.NONE.startingAt("a.c", 6));

    Witness witness =
        new Witness(
            METADATA,
            List.of(
                new Waypoint.Branching(at, "true", Action.FOLLOW, 0), new Waypoint.Target(at, 0)));
    Location line = Location.wholeLine("a.c", 6);

    assertThat(
            Graphs.read(witness.render(new GraphmlFormat())).witness().waypoints().stream()
                .map(w -> w.at(w.location().inFile("a.c"))))
        .containsExactly(
            new Waypoint.Branching(line, "false", Action.AVOID, 0),
            new Waypoint.Branching(line, "true", Action.FOLLOW, 0),
            new Waypoint.Target(line, 0))
        .inOrder();
  }

  @Test
  void refusesWhatAnEdgeCannotSay() {
    Location at = Location.of("a.c", 5, 3).with(Context.NONE.startingAt("a.c", 5).calling("f"));
    Constraint one = new Constraint.Result(Value.of(1));

    for (Waypoint waypoint :
        List.of(
            new Waypoint.Branching(at.with(at.context().sharingLine()), "true", Action.FOLLOW, 0),
            new Waypoint.Branching(at, "default", Action.FOLLOW, 0),
            new Waypoint.Branching(at, "true", Action.CYCLE, 0),
            new Waypoint.FunctionReturn(at, one, Action.AVOID, 0),
            new Waypoint.Assumption(at, new Constraint.Expression("x"), false, Action.FOLLOW, 0),
            new Waypoint.Target(at, 0))) {
      Witness witness = new Witness(METADATA, List.of(waypoint, new Waypoint.Target(at, 0)));
      assertThat(
              assertThrows(
                  IllegalArgumentException.class, () -> witness.render(new GraphmlFormat())))
          .hasMessageThat()
          .contains("cannot express");
    }
  }

  @Test
  void aCallIsNeverTakenForTheFirstFunctionOfItsThread() throws IOException {
    Witness named = callingInAThread(Optional.of("worker"));
    Witness unnamed = callingInAThread(Optional.empty());

    List<Waypoint> read = Graphs.read(named.render(new GraphmlFormat())).witness().waypoints();

    assertThat(((Waypoint.FunctionEnter) read.get(0)).fork())
        .hasValue(new Waypoint.Fork(1, Optional.of("worker")));
    assertThat(read.get(1).location().context().callee()).hasValue("helper");
    assertThat(
            assertThrows(IllegalArgumentException.class, () -> unnamed.render(new GraphmlFormat())))
        .hasMessageThat()
        .contains("first function is unknown");
  }

  private static Witness callingInAThread(Optional<String> start) {
    Location at =
        Location.of("a.c", 5, 3).with(Context.NONE.startingAt("a.c", 5).calling("helper"));
    return new Witness(
        METADATA,
        List.of(
            new Waypoint.FunctionEnter(
                at, Optional.of(new Waypoint.Fork(1, start)), Action.FOLLOW, 0),
            new Waypoint.FunctionEnter(at, Optional.empty(), Action.FOLLOW, 1),
            new Waypoint.Target(at, 1)));
  }
}
