package io.github.witnesskit.lint;

import static io.github.witnesskit.text.Printable.excerpt;

import io.github.witnesskit.Claim;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Proof;
import io.github.witnesskit.Property;
import io.github.witnesskit.Reading;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Witness;
import io.github.witnesskit.expression.Expressions;
import io.github.witnesskit.format.FieldPlaces;
import io.github.witnesskit.format.FieldPlaces.Field;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.resolve.MarkedEdges;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.Scope.Meaning;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Runs every rule on one witness: those that need no source, and with a task the others too. */
public final class WitnessRules {
  private final Witness witness;
  private final IntFunction<FieldPlaces> placesOfPart;
  private final @Nullable Program program;
  private final Diagnostics findings;
  private final ExpressionRules expressions;

  private WitnessRules(
      Witness witness,
      IntFunction<FieldPlaces> placesOfPart,
      @Nullable Program program,
      Diagnostics findings) {
    this.witness = witness;
    this.placesOfPart = placesOfPart;
    this.program = program;
    this.findings = findings;
    expressions = new ExpressionRules(witness.metadata().language(), program, findings);
  }

  /** Checks a witness that was read. Each finding has its line in the witness's file. */
  public static void check(Reading reading, @Nullable TaskRules task, Diagnostics findings) {
    Program program = task == null ? null : task.check(reading, findings).orElse(null);
    Witness witness = reading.witness();
    Property property = witness.metadata().property().orElse(null);
    if (property != null && property.kinds().isEmpty()) {
      findings.warning(
          Code.BAD_METADATA,
          reading.metadataPlaces().of(Field.PROPERTY),
          excerpt(property.specification())
              + " is no known property; write the property file's text");
    }
    WitnessRules rules = new WitnessRules(witness, reading.partPlaces()::get, program, findings);
    if (witness.proof().isPresent()) {
      rules.checkProof(witness.proof().get());
    } else {
      rules.checkSequence(reading.file());
      for (int i = 0; i < witness.waypoints().size(); i++) {
        rules.check(witness.waypoints().get(i), reading.partPlaces().get(i));
      }
    }
    for (Reading.Stray stray : reading.strays()) {
      rules.check(stray.waypoint(), stray.places());
    }
    for (Reading.NodeInvariant invariant : reading.nodeInvariants()) {
      rules.expressions.check(invariant);
    }
  }

  /**
   * The errors in the waypoints or claims of a witness that is about to be written. Each has its
   * place in the program.
   *
   * @param resolver the one that has resolved the witness, if there are sources
   */
  public static List<Diagnostic> errors(Witness witness, @Nullable Resolver resolver) {
    Program program =
        resolver == null ? null : new Program(resolver, witness.metadata().property());
    Diagnostics findings = new Diagnostics();
    WitnessRules rules =
        new WitnessRules(witness, index -> placeInProgram(witness, index), program, findings);
    if (witness.proof().isPresent()) {
      rules.checkProof(witness.proof().get());
    } else {
      rules.checkSequence("");
      Repeats repeats = new Repeats(resolver);
      for (int i = 0; i < witness.waypoints().size(); i++) {
        Waypoint waypoint = witness.waypoints().get(i);
        if (!repeats.isRepeat(waypoint)) {
          rules.check(waypoint, placeInProgram(witness, i));
        }
      }
    }
    List<Diagnostic> errors = findings.list();
    errors.removeIf(finding -> finding.severity() != Severity.ERROR);
    return errors;
  }

  /** The parts are numbered as in {@link Reading#partPlaces}. Ghosts and predicates are nowhere. */
  static FieldPlaces placeInProgram(Witness witness, int part) {
    if (witness.proof().isEmpty()) {
      return FieldPlaces.at(witness.waypoints().get(part).location().place());
    }
    List<Claim> claims = witness.proof().get().claims();
    return FieldPlaces.at(part < claims.size() ? claims.get(part).location().place() : Place.NONE);
  }

  private void checkProof(Proof proof) {
    new ProofRules(witness.metadata().language(), program).check(proof, placesOfPart, findings);
  }

  /** The rules that are about several waypoints. Takes the name of the witness's file. */
  private void checkSequence(String file) {
    WellFormed order = new WellFormed(witness, placesOfPart, findings::add);
    order.checkSegments();
    int count = witness.waypoints().size();
    Place end = count == 0 ? Place.of(file, 1) : placesOfPart.apply(count - 1).start();
    PropertyRules.checkEnd(witness, end, findings);
    PropertyRules.check(witness, i -> placesOfPart.apply(i).of(Field.ACTION), findings);
    if (witness.hasThreads()) {
      ThreadRules.check(order, program);
    }
  }

  private void check(Waypoint waypoint, FieldPlaces places) {
    Function<String, Meaning> names = Expressions.ANY_NAME;
    try {
      if (program != null) {
        names =
            waypoint.location().isWholeLine()
                ? new EdgeRules(
                        program,
                        MarkedEdges.inOwnLines(waypoint, program.resolver()),
                        places,
                        findings)
                    .check()
                : new WaypointRules(program, waypoint, places, findings).check();
        new ResultRules(program, places, findings).checkNull(waypoint);
      }
    } catch (InputException e) {
      PlaceRules.unchecked(e, findings);
    }
    expressions.check(waypoint, names, places);
  }
}
