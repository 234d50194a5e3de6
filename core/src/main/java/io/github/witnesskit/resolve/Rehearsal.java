package io.github.witnesskit.resolve;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Metadata.InputFile;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.WitnessFormat;
import io.github.witnesskit.format.Context;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.java.JavaFacts;
import io.github.witnesskit.task.TaskIndex;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;

/** Loads the classes that a witness needs, which is most of the work for a JVM's first one. */
public final class Rehearsal {
  private Rehearsal() {}

  /** Loads the language's parser, and writes a made-up witness to nowhere. */
  public static void run(Language language, List<? extends WitnessFormat> formats) {
    if (language == Language.JAVA) {
      JavaFacts.loadParser();
    }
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
    for (WitnessFormat format : formats) {
      try {
        format.write(witness, OutputStream.nullOutputStream());
      } catch (IOException | IllegalArgumentException e) {
        // A format that fails here fails on the real witness too, where it is reported.
      }
    }
  }

  /** A run that gets a value and fails at the task's first nondet call, if it has one. */
  public static Counterexample runIn(TaskIndex index) throws InputException {
    for (SourceFile file : index.sources().files()) {
      for (Construct.Call call : index.outline(file).calls().all()) {
        if (call.nondetType().isPresent()) {
          CallSite site = CallSite.inFile(file.name(), call.anchor().line());
          return new Counterexample(
              List.of(new Counterexample.ReturnedText("0", site, 0)),
              Violation.of(AssertionError.class.getName(), List.of(site)));
        }
      }
    }
    return new Counterexample(List.of(), Violation.unknown());
  }
}
