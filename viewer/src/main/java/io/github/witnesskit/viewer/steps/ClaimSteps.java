package io.github.witnesskit.viewer.steps;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import io.github.witnesskit.Claim;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Proof;
import io.github.witnesskit.ReportedProof;
import io.github.witnesskit.ReportedProof.ClaimAt;
import io.github.witnesskit.ReportedProof.GhostVariable;
import io.github.witnesskit.ReportedProof.NamedPredicate;
import io.github.witnesskit.resolve.ProofResolver;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.viewer.steps.ViewStep.StepFrame;
import io.github.witnesskit.viewer.steps.ViewStep.StepKind;
import java.util.List;
import java.util.Optional;

/**
 * Makes a step of each expression of a correctness witness, in the order of the source. Ghosts and
 * predicates are declared in the head.
 */
final class ClaimSteps {
  private final Timeline timeline;

  ClaimSteps(Timeline timeline) {
    this.timeline = timeline;
  }

  /** Shows all that was reported, also what writing would leave out. */
  void add(ReportedProof reported) {
    reported.diagnostics().forEach(timeline.diagnostics::add);
    add(
        new Proof(
            reported.parts(ClaimAt.class).stream().map(this::located).toList(),
            reported.parts(GhostVariable.class).stream().map(GhostVariable::ghost).toList(),
            reported.parts(NamedPredicate.class).stream().map(NamedPredicate::predicate).toList()));
  }

  /** A claim at its construct, or else where it was reported. */
  private Claim located(ClaimAt reported) {
    if (timeline.resolver.isPresent()) {
      try {
        return new ProofResolver(timeline.resolver.get(), timeline.diagnostics)
            .place(reported.claim(), reported.site())
            .claim();
      } catch (InputException e) {
        timeline.diagnostics.warning(
            e.diagnostic().kind(), reported.origin(), e.diagnostic().message());
      }
    }
    Place stated = reported.site().place();
    boolean isKnown = stated.line() > 0 && !stated.file().isEmpty();
    return reported.claim().at(isKnown ? locationOf(stated) : Location.ANYWHERE);
  }

  private static Location locationOf(Place place) {
    if (place.column() > 0) {
      return Location.of(place.file(), place.line(), place.column());
    }
    return Location.of(place.file(), place.line());
  }

  void add(Proof proof) {
    for (Proof.Ghost ghost : proof.ghosts()) {
      String initial = ShownText.expression(ghost.initial());
      timeline.fact("ghost", ghost.type() + " " + ghost.name() + " = " + initial);
    }
    proof.predicates().forEach(this::add);
    proof.claims().forEach(this::add);
    timeline.steps.sort(
        comparing(
            step -> step.spot().place,
            comparing(Place::file).thenComparingInt(Place::line).thenComparingInt(Place::column)));
    int count = timeline.steps.size();
    timeline.heading = Timeline.Heading.CORRECTNESS;
    timeline.summary = count == 1 ? "1 claim" : count + " claims";
  }

  /** The steps of one claim, which the caller is to add. */
  List<ViewStep> of(Claim claim) {
    int start = timeline.steps.size();
    add(claim);
    List<ViewStep> added = timeline.steps.subList(start, timeline.steps.size());
    List<ViewStep> parts = List.copyOf(added);
    added.clear();
    return parts;
  }

  private void add(Proof.PredicateDefinition predicate) {
    String definition =
        predicate.parameters().stream()
                .map(parameter -> parameter.type() + " " + parameter.name())
                .collect(joining(", ", predicate.name() + "(", ") = "))
            + ShownText.expression(predicate.definition());
    String places = predicate.places().stream().map(Place::toString).collect(joining(", "));
    timeline.fact("predicate", definition + (places.isEmpty() ? "" : ", in " + places));
    for (Place place : predicate.places()) {
      if (place.line() > 0) {
        add(locationOf(place), Optional.empty(), "predicate:", definition);
      }
    }
  }

  private void add(Claim claim) {
    Optional<? extends Construct> meant = constructOf(claim);
    Location at = meant.map(ClaimSteps::anchorOf).orElse(claim.location());
    if (claim instanceof Claim.Invariant invariant) {
      String kind =
          switch (invariant.type()) {
            case LOOP -> "loop invariant";
            case LOCATION -> "invariant";
            case LOOP_TRANSITION -> "loop transition invariant";
            case LOCATION_TRANSITION -> "transition invariant";
          };
      add(at, meant, labelled(kind, invariant.labels()), invariant.expression());
    } else if (claim instanceof Claim.Contract contract) {
      List<String> labels = contract.labels();
      contract.requires().ifPresent(text -> add(at, meant, labelled("requires", labels), text));
      contract.ensures().ifPresent(text -> add(at, meant, labelled("ensures", labels), text));
    } else {
      for (Claim.GhostUpdate.NewValue update : ((Claim.GhostUpdate) claim).updates()) {
        add(at, meant, "ghost update:", update.variable() + " = " + update.expression());
      }
    }
  }

  private void add(Location at, Optional<? extends Construct> meant, String kind, String text) {
    SourceSpot spot = timeline.spots.at(at, meant);
    String function =
        meant.orElse(null) instanceof Construct.Function defined
            ? FunctionNames.of(defined.scope().className(), Optional.of(defined.name()))
            : timeline.functions.at(spot, at.context());
    timeline.steps.add(
        new ViewStep(
            StepKind.CLAIM,
            spot,
            new StepFrame(0, function, -1),
            kind,
            ShownText.expression(text)));
  }

  private static String labelled(String kind, List<String> labels) {
    return kind + (labels.isEmpty() ? ":" : " (" + String.join(", ", labels) + "):");
  }

  private static Location anchorOf(Construct construct) {
    Position anchor = construct.anchor();
    return Location.of(construct.file().name(), anchor.line(), anchor.column());
  }

  private Optional<? extends Construct> constructOf(Claim claim) {
    if (timeline.resolver.isEmpty()) {
      return Optional.empty();
    }
    try {
      return timeline.resolver.get().constructOf(claim);
    } catch (InputException e) {
      return Optional.empty(); // A file without an outline still shows its lines.
    }
  }
}
