package io.github.witnesskit;

import io.github.witnesskit.Metadata.InputFile;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint.Action;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;

/** Writes a made-up witness to nowhere, so that the classes for the real one are loaded. */
final class Rehearsal {
  private Rehearsal() {}

  static void write(Language language) {
    Location place = Location.of("a", 1, 1);
    Location call =
        place.with(Context.NONE.startingAt("a", 1).calling("f").inClass("a").inFunction("g"));
    Witness witness =
        new Witness(
            Metadata.builder(language)
                .dataModel(DataModel.LP64)
                .property(Property.VALID_ASSERT)
                .files(List.of(new InputFile("a", Optional.of("0".repeat(64)))))
                .build(),
            List.of(
                new Waypoint.FunctionReturn(
                    call, new Constraint.Result(Value.of(0.5)), Action.FOLLOW, 0),
                new Waypoint.Target(place, 0)));
    for (WitnessFormat format : WitnessFormat.available()) {
      try {
        format.write(witness, OutputStream.nullOutputStream());
      } catch (IOException | IllegalArgumentException e) {
        // A format that fails here fails on the real witness too, where it is reported.
      }
    }
  }
}
