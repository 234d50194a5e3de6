package io.github.witnesskit.locate;

import io.github.witnesskit.Constraint;
import io.github.witnesskit.Location;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Task.Producer;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.Witness.InputFile;
import io.github.witnesskit.Witness.Metadata;
import io.github.witnesskit.WitnessFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.UUID;

/** Writes a made-up witness to nowhere, so that the classes for the real one are loaded. */
final class Rehearsal {
  private Rehearsal() {}

  static void write(Language language) {
    Location place = new Location("a", 1, OptionalInt.of(1), Location.Context.NONE);
    Location call =
        new Location(
            "a",
            1,
            OptionalInt.of(1),
            new Location.Context(
                Optional.of("a"),
                OptionalInt.of(1),
                Optional.of("f"),
                Optional.of("a"),
                Optional.of("g")));
    Witness witness =
        new Witness(
            new Metadata(
                Optional.empty(),
                Optional.of(UUID.randomUUID()),
                Optional.of(Instant.now().atOffset(ZoneOffset.UTC)),
                Producer.UNKNOWN,
                language,
                language == Language.C ? Optional.of(DataModel.LP64) : Optional.empty(),
                Optional.of(Property.VALID_ASSERT),
                List.of(new InputFile("a", Optional.of("0".repeat(64))))),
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
