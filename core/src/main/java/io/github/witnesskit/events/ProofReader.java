package io.github.witnesskit.events;

import io.github.witnesskit.BytecodeSites;
import io.github.witnesskit.Claim;
import io.github.witnesskit.Claim.Invariant;
import io.github.witnesskit.Code;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Producer;
import io.github.witnesskit.Proof;
import io.github.witnesskit.ReportedProof;
import io.github.witnesskit.ReportedProof.ClaimAt;
import io.github.witnesskit.ReportedProof.GhostVariable;
import io.github.witnesskit.ReportedProof.NamedPredicate;
import io.github.witnesskit.ReportedProof.Part;
import io.github.witnesskit.events.EventLine.Field;
import io.github.witnesskit.events.EventParser.Line;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.JsonParsers;
import io.github.witnesskit.io.Limits;
import io.github.witnesskit.text.Printable;
import jakarta.json.stream.JsonParserFactory;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads the lines after the header of a proof. Claims do not depend on each other, so a line that
 * cannot be used costs only itself, unless it may be about a ghost.
 */
final class ProofReader {
  private final JsonParserFactory parsers = JsonParsers.factory();
  private final EventSites sites;
  private final Diagnostics diagnostics;
  private final List<Part> parts = new ArrayList<>();

  /** Each name that a line has declared or updated, or has tried to. */
  private final Set<String> ghostNames = new HashSet<>();

  private boolean lostGhostLine;

  ProofReader(@Nullable BytecodeSites bytecode, Diagnostics diagnostics) {
    sites = new EventSites(bytecode, diagnostics);
    this.diagnostics = diagnostics;
  }

  void read(Line line) throws InputException {
    if (line.problem != null) {
      reject(line, line.problem);
      return;
    }
    try {
      parts.add(part(line));
      Limits.requireFewParts(parts.size(), line.place, "claims");
    } catch (UnusableEvent e) {
      reject(line, e.reason());
    }
  }

  ReportedProof finish(Optional<Producer> producer) {
    if (!lostGhostLine) {
      return new ReportedProof(parts, Set.of(), producer, diagnostics.list());
    }
    List<Part> others = parts.stream().filter(part -> !isOfGhost(part)).toList();
    return new ReportedProof(others, ghostNames, producer, diagnostics.list());
  }

  private Part part(Line line) throws UnusableEvent {
    ProofKind kind = kindOf(line.event);
    ProofFields fields = ProofFields.of(line, parsers);
    if (kind == ProofKind.GHOST_UPDATE) {
      ghostNames.add(fields.text("variable"));
    } else if (kind == ProofKind.GHOST_VARIABLE) {
      ghostNames.add(fields.text("name"));
    }
    fields.requireOnly(kind.fields());
    if (line.undecodable) {
      throw new UnusableEvent("the line is not UTF-8");
    }
    try {
      return switch (kind) {
        case LOOP_INVARIANT -> at(line, invariant(Invariant.Type.LOOP, fields));
        case LOCATION_INVARIANT -> at(line, invariant(Invariant.Type.LOCATION, fields));
        case LOOP_TRANSITION_INVARIANT ->
            at(line, invariant(Invariant.Type.LOOP_TRANSITION, fields));
        case LOCATION_TRANSITION_INVARIANT ->
            at(line, invariant(Invariant.Type.LOCATION_TRANSITION, fields));
        case FUNCTION_CONTRACT -> at(line, contract(fields));
        case GHOST_UPDATE -> at(line, update(fields));
        case GHOST_VARIABLE -> new GhostVariable(ghost(fields), line.place);
        case PREDICATE_DEFINITION -> new NamedPredicate(predicate(fields), line.place);
      };
    } catch (IllegalArgumentException refusedByModel) {
      // Such as a name that is no identifier.
      throw new UnusableEvent(String.valueOf(refusedByModel.getMessage()));
    }
  }

  private static ProofKind kindOf(EventLine event) throws UnusableEvent {
    String word = event.word(Field.KIND);
    ProofKind kind = ProofKind.named(word);
    if (kind != null) {
      return kind;
    }
    if (word.isEmpty()) {
      throw new UnusableEvent("the object has no kind");
    }
    String fault = EventKind.named(word) == null ? " is unknown" : " has no place in a proof";
    throw new UnusableEvent("the kind " + Printable.excerpt(word) + fault);
  }

  private static Claim invariant(Invariant.Type type, ProofFields fields) throws UnusableEvent {
    return new Invariant(
        type, Location.ANYWHERE, fields.text("constraint"), fields.strings("labels"));
  }

  private static Claim contract(ProofFields fields) throws UnusableEvent {
    return new Claim.Contract(
        Location.ANYWHERE,
        fields.optionalText("requires").filter(text -> !text.isEmpty()),
        fields.optionalText("ensures").filter(text -> !text.isEmpty()),
        fields.strings("labels"));
  }

  private static Claim update(ProofFields fields) throws UnusableEvent {
    return new Claim.GhostUpdate(
        Location.ANYWHERE,
        List.of(new Claim.GhostUpdate.NewValue(fields.text("variable"), fields.text("value"))));
  }

  private static Proof.Ghost ghost(ProofFields fields) throws UnusableEvent {
    return new Proof.Ghost(fields.text("name"), fields.text("type"), fields.text("initial"));
  }

  private static Proof.PredicateDefinition predicate(ProofFields fields) throws UnusableEvent {
    List<Proof.Parameter> parameters = new ArrayList<>();
    for (ProofFields parameter : fields.objects("parameters")) {
      parameter.requireOnly(List.of("name", "type"));
      parameters.add(new Proof.Parameter(parameter.text("name"), parameter.text("type")));
    }
    return new Proof.PredicateDefinition(
        fields.text("name"), parameters, fields.text("definition"), List.of());
  }

  private Part at(Line line, Claim claim) throws UnusableEvent {
    EventLine location =
        line.event.nested().orElseThrow(() -> new UnusableEvent("the claim has no location"));
    if (location.stray().isPresent()) {
      throw UnusableEvent.strayField(location.stray().get());
    }
    return new ClaimAt(claim, sites.of(location), line.place);
  }

  private void reject(Line line, String problem) {
    if (!BadLines.mayBeOfProof(line)) {
      diagnostics.warning(Code.SKIPPED_LINE, line.place, problem + "; skipped");
      return;
    }
    String lost = "the line is left out";
    if (BadLines.mayBeOfGhost(line)) {
      lostGhostLine = true;
      lost += ", and with it any ghosts and the claims about them";
    }
    diagnostics.error(Code.LOST_CLAIM, line.place, problem + "; " + lost);
  }

  private static boolean isOfGhost(Part part) {
    return part instanceof GhostVariable
        || (part instanceof ClaimAt at && at.claim() instanceof Claim.GhostUpdate);
  }
}
