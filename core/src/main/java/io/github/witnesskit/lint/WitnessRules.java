package io.github.witnesskit.lint;

import static io.github.witnesskit.io.Printable.excerpt;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.FieldPlaces;
import io.github.witnesskit.FieldPlaces.Field;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Property;
import io.github.witnesskit.Reading;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Witness;
import io.github.witnesskit.expression.Vocabulary;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.Scope.Meaning;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs every rule on one witness: those that need no source, and with a task the others too. */
public final class WitnessRules {
  private final Reading reading;
  private final Diagnostics findings;
  private final @Nullable Program program;

  private WitnessRules(Reading reading, @Nullable Program program, Diagnostics findings) {
    this.reading = reading;
    this.program = program;
    this.findings = findings;
  }

  public static void check(Reading reading, @Nullable TaskRules task, Diagnostics findings) {
    checkAgainst(
        reading, task == null ? null : task.check(reading, findings).orElse(null), findings);
  }

  /** Only the rules for the waypoints or claims, against the sources that they were resolved in. */
  public static void checkContent(
      Reading reading, @Nullable Resolver resolver, Diagnostics findings) {
    checkAgainst(
        reading,
        resolver == null ? null : new Program(resolver, reading.witness().metadata().property()),
        findings);
  }

  private static void checkAgainst(
      Reading reading, @Nullable Program program, Diagnostics findings) {
    Witness witness = reading.witness();
    Property property = witness.metadata().property().orElse(null);
    if (property != null && property.kinds().isEmpty()) {
      findings.warning(
          Code.BAD_METADATA,
          reading.metadataPlaces().of(Field.PROPERTY),
          excerpt(property.specification())
              + " is no known property; write the property file's text");
    }
    if (witness.proof().isPresent()) {
      new ProofRules(reading, program, findings).check();
    } else {
      new WitnessRules(reading, program, findings).checkViolation();
    }
    for (Reading.Stray stray : reading.strays()) {
      new WitnessRules(reading, program, findings).check(stray.waypoint(), stray.places());
    }
  }

  private void checkViolation() {
    Witness witness = reading.witness();
    List<FieldPlaces> places = reading.partPlaces();
    OrderRules.check(witness, places::get, findings);
    OrderRules.checkEnd(
        witness,
        places.isEmpty() ? Place.of(reading.file(), 1) : places.get(places.size() - 1).start(),
        findings);
    PropertyRules.check(witness, i -> places.get(i).of(Field.ACTION), findings);
    ThreadRules.check(witness, places::get, program, findings);
    for (int i = 0; i < places.size(); i++) {
      check(witness.waypoints().get(i), places.get(i));
    }
  }

  private void check(Waypoint waypoint, FieldPlaces places) {
    Function<String, Meaning> names = Vocabulary.ANY_NAME;
    try {
      if (program != null) {
        names =
            waypoint.location().isWholeLine()
                ? new EdgeRules(program, waypoint, places, findings).check()
                : new WaypointRules(program, waypoint, places, findings).check();
      }
    } catch (InputException e) {
      PlaceRules.unchecked(e, findings);
    }
    ExpressionRules.check(
        waypoint, reading.witness().metadata().language(), names, places, findings);
  }
}
