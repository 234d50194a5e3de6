package io.github.witnesskit;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.format.Context;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the model's types refuse, and when two are equal. */
class ModelTest {
  private static final Location HERE = Location.of("a.c", 3, 5);

  @Test
  void locationsAtOnePositionAreEqualWhateverTheirContext() {
    Location known = HERE.with(Context.NONE.inFunction("main").startingAt("a.c", 2));

    assertThat(new Waypoint.Target(known, 0)).isEqualTo(new Waypoint.Target(HERE, 0));
    assertThat(known.hashCode()).isEqualTo(HERE.hashCode());
  }

  @Test
  void theLeftmostPlaceIsNotTheWholeLine() {
    assertThat(Location.of("a.c", 3)).isNotEqualTo(Location.wholeLine("a.c", 3));
  }

  @ParameterizedTest
  @ValueSource(strings = {"1) || (y", "", "a b", "a.b", "x\u200b", "::x", "9"})
  void aVariableIsAName(String name) {
    assertThrows(IllegalArgumentException.class, () -> new Constraint.Variable(name, Value.of(1)));
  }

  @Test
  void threadsLinesAndColumnsAreCounted() {
    CallSite site = CallSite.inFile("a.c", 1, 0);

    assertThrows(IllegalArgumentException.class, () -> new Waypoint.Target(HERE, -1));
    assertThrows(
        IllegalArgumentException.class, () -> new Counterexample.Returned(Value.of(1), site, -1));
    assertThrows(IllegalArgumentException.class, () -> Location.of("a.c", 0));
    assertThrows(IllegalArgumentException.class, () -> Location.of("a.c", 1, 0));
  }

  @Test
  void nullIsRefused() {
    assertThrows(NullPointerException.class, () -> new Waypoint.Target(null, 0));
    assertThrows(
        NullPointerException.class,
        () -> new Waypoint.FunctionReturn(HERE, null, Action.FOLLOW, 0));
    assertThrows(NullPointerException.class, () -> new Constraint.Result(null));
    assertThrows(NullPointerException.class, () -> Metadata.builder(Language.C).property(null));
  }
}
