package io.github.witnesskit.lint;

import io.github.witnesskit.Claim;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Proof;
import io.github.witnesskit.Reading;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.task.TaskSources;
import io.github.witnesskit.validators.ValidatorLimit;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Finds the {@link ValidatorLimit}s that the parts of a YAML witness for C meet. Each is noted
 * once, at its first part. Those of the version are the format's to report.
 */
public final class ValidatorNotes {
  private final Witness witness;
  private final @Nullable Resolver resolver;

  /** Takes the number of a part, as in {@link Reading#partPlaces}. */
  private final IntFunction<Place> placeOfPart;

  private final Set<ValidatorLimit> noted = EnumSet.noneOf(ValidatorLimit.class);
  private final List<Diagnostic> notes = new ArrayList<>();

  /** A long run passes few branches many times, and the source is asked once for each. */
  private final Set<Location> seenBranches = new HashSet<>();

  private ValidatorNotes(
      Witness witness, @Nullable Resolver resolver, IntFunction<Place> placeOfPart) {
    this.witness = witness;
    this.resolver = resolver;
    this.placeOfPart = placeOfPart;
  }

  /** For a witness that was read. Each note has its line in the witness's file. */
  public static List<Diagnostic> of(Reading reading, @Nullable TaskRules task) {
    Witness witness = reading.witness();
    Resolver resolver = task == null ? null : task.resolver();
    ValidatorNotes found =
        new ValidatorNotes(witness, resolver, part -> reading.partPlaces().get(part).start());
    found.checkParts();
    return found.notes;
  }

  /** For a witness that was written. Each note has its place in the program. */
  public static List<Diagnostic> ofWritten(Witness witness, @Nullable Resolver resolver) {
    ValidatorNotes found =
        new ValidatorNotes(
            witness, resolver, part -> WitnessRules.placeInProgram(witness, part).start());
    found.checkParts();
    if (witness.metadata().language() == Language.C) {
      found.checkRows();
    }
    return found.notes;
  }

  private void checkParts() {
    if (witness.metadata().language() != Language.C) {
      return;
    }
    if (witness.proof().isPresent()) {
      checkProof(witness.proof().get());
      return;
    }
    List<Waypoint> waypoints = witness.waypoints();
    for (int i = 0; i < waypoints.size(); i++) {
      boolean isEdgeOfGraph = waypoints.get(i).location().isWholeLine();
      if (!isEdgeOfGraph) {
        check(waypoints.get(i), i);
      }
    }
  }

  private void check(Waypoint waypoint, int part) {
    if (waypoint instanceof Waypoint.FunctionReturn) {
      noteIf(waypoint.location().column().isEmpty(), ValidatorLimit.RETURN_WITHOUT_COLUMN, part);
    } else if (waypoint instanceof Waypoint.Branching branching) {
      checkBranching(branching, part);
    } else if (waypoint instanceof Waypoint.FunctionEnter enter) {
      note(ValidatorLimit.FUNCTION_ENTER, part);
      noteIf(enter.fork().isPresent(), ValidatorLimit.THREADS, part);
    } else if (waypoint instanceof Waypoint.Target && part > 0) {
      boolean isSecond = witness.waypoints().get(part - 1) instanceof Waypoint.Target;
      noteIf(isSecond, ValidatorLimit.TWO_TARGETS, part);
    }
    noteIf(waypoint.action() == Action.AVOID, ValidatorLimit.AVOID, part);
    noteIf(waypoint.action() == Action.CYCLE, ValidatorLimit.CYCLE, part);
    noteIf(waypoint.thread() != 0, ValidatorLimit.THREADS, part);
  }

  private void checkBranching(Waypoint.Branching branching, int part) {
    String way = branching.branch();
    if (way.equals("true") || way.equals("false")) {
      noteIf(isNewConditional(branching), ValidatorLimit.BRANCHING_AT_CONDITIONAL, part);
    } else if (!noted.contains(ValidatorLimit.BRANCHING_AT_SWITCH)) {
      noteIf(Waypoint.Branching.isWay(way), ValidatorLimit.BRANCHING_AT_SWITCH, part);
    }
  }

  /** Only the source tells a {@code ?} from an {@code if}. */
  private boolean isNewConditional(Waypoint.Branching branching) {
    if (resolver == null || !seenBranches.add(branching.location())) {
      return false;
    }
    try {
      List<? extends Construct> meant = resolver.constructsOf(branching);
      if (meant.isEmpty()) {
        return false;
      }
      Construct branch = meant.get(0);
      return TaskSources.textOf(branch.file()).content().startsWith("?", branch.anchorOffset());
    } catch (InputException e) {
      return false; // Lint reports a source that cannot be read.
    }
  }

  /** Looks for two segments in a row that end in assumptions at one statement. */
  private void checkRows() {
    List<Waypoint> waypoints = witness.waypoints();
    Waypoint previous = null;
    for (int i = 0; i < waypoints.size(); i++) {
      Waypoint waypoint = waypoints.get(i);
      if (waypoint.action() == Action.AVOID) {
        continue;
      }
      if (previous != null && isAssumption(previous) && isAssumption(waypoint)) {
        boolean atOneStatement =
            previous.location().equals(waypoint.location())
                && previous.thread() == waypoint.thread();
        noteIf(atOneStatement, ValidatorLimit.ASSUMPTIONS_IN_A_ROW, i);
      }
      previous = waypoint;
    }
  }

  private static boolean isAssumption(Waypoint waypoint) {
    return waypoint instanceof Waypoint.Assumption || waypoint instanceof Waypoint.Visit;
  }

  private void checkProof(Proof proof) {
    int claims = proof.claims().size();
    for (int i = 0; i < claims; i++) {
      check(proof.claims().get(i), i);
    }
    noteIf(!proof.ghosts().isEmpty(), ValidatorLimit.GHOSTS, claims);
    noteIf(
        !proof.predicates().isEmpty(), ValidatorLimit.PREDICATES, claims + proof.ghosts().size());
  }

  private void check(Claim claim, int part) {
    if (claim instanceof Claim.Invariant invariant) {
      Claim.Invariant.Type type = invariant.type();
      noteIf(claim.location().column().isEmpty(), ValidatorLimit.INVARIANT_WITHOUT_COLUMN, part);
      noteIf(type == Claim.Invariant.Type.LOOP_TRANSITION, ValidatorLimit.LOOP_TRANSITION, part);
      noteIf(
          type == Claim.Invariant.Type.LOCATION_TRANSITION,
          ValidatorLimit.LOCATION_TRANSITION,
          part);
      noteIf(invariant.labels().contains("inductive"), ValidatorLimit.INDUCTIVE, part);
    } else if (claim instanceof Claim.Contract contract) {
      boolean hasOneClause = contract.requires().isEmpty() || contract.ensures().isEmpty();
      note(ValidatorLimit.CONTRACT, part);
      noteIf(hasOneClause, ValidatorLimit.CONTRACT_OF_ONE_CLAUSE, part);
      noteIf(contract.labels().contains("inductive"), ValidatorLimit.INDUCTIVE, part);
    }
  }

  private void noteIf(boolean isMet, ValidatorLimit limit, int part) {
    if (isMet) {
      note(limit, part);
    }
  }

  private void note(ValidatorLimit limit, int part) {
    if (noted.add(limit)) {
      notes.add(limit.at(placeOfPart.apply(part)));
    }
  }
}
