package io.github.witnesskit.locate;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.source.CCall;
import io.github.witnesskit.source.CLexer;
import io.github.witnesskit.source.COutline;
import io.github.witnesskit.source.CSources.Spot;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the start of the violating call, statement or full expression at a reported place. */
final class CTargetFinder {
  private record Candidate(Spot spot, int offset, boolean reachError) {}

  private final List<Candidate> candidates;

  /** Takes all the places that one frame can mean. */
  CTargetFinder(List<Spot> spots) throws InputException {
    List<Candidate> all = new ArrayList<>();
    for (Spot spot : spots) {
      all.addAll(candidates(spot));
    }
    List<Candidate> calls = all.stream().filter(Candidate::reachError).toList();
    candidates = calls.isEmpty() ? all : calls;
  }

  /**
   * Whether the next frame is the better target: it calls the {@code reach_error} that this one is
   * in, or it is the {@code return} that led to this closing brace.
   */
  boolean yieldsTo(CTargetFinder next) throws InputException {
    if (candidates.isEmpty() || next.candidates.isEmpty()) {
      return false;
    }
    COutline.Function function = function(candidates.get(0)).orElse(null);
    Candidate other = next.candidates.get(0);
    if (function == null || function.name().equals(CCall.REACH_ERROR)) {
      return function != null && other.reachError;
    }
    String content = other.spot.file().source().text().content();
    CLexer first = new CLexer(content, other.offset, content.length());
    return candidates.get(0).offset == function.close()
        && function(other).filter(its -> its.name().equals(function.name())).isPresent()
        && first.next()
        && first.text().equals("return");
  }

  Location find(Place reported, Diagnostics diagnostics) throws InputException {
    if (candidates.isEmpty()) {
      throw new InputException(Code.NO_TARGET, reported, "no statement is at this place");
    }
    Candidate first = candidates.get(0);
    Location start = CLocations.ofUnit(first.spot.file(), first.offset);
    for (Candidate other : candidates) {
      Location at = CLocations.ofUnit(other.spot.file(), other.offset);
      if (at.line() != start.line() || !at.file().equals(start.file())) {
        throw new InputException(Code.NO_TARGET, reported, "several lines go by this number");
      }
    }
    if (candidates.stream().allMatch(other -> other.offset == first.offset)) {
      return start;
    }
    diagnostics.warning(
        Code.NO_COLUMN,
        Place.of(start.file(), start.line()),
        "more than one statement on this line can be the violation, so the target has no column");
    return CLocations.withoutColumn(start);
  }

  private static Optional<COutline.Function> function(Candidate candidate) throws InputException {
    return candidate.spot.file().outline().functionAt(candidate.offset);
  }

  private static List<Candidate> candidates(Spot spot) throws InputException {
    SourceText text = spot.file().source().text();
    COutline outline = spot.file().outline();
    Optional<Integer> at = spot.character().map(Position::offset);
    int from = at.orElse(text.lineStart(spot.line()));
    int to = at.map(offset -> offset + 1).orElse(text.lineEnd(spot.line()));
    List<Candidate> found = new ArrayList<>();
    for (CCall call : outline.calls(from, to)) {
      if (!call.isNondet() && call.form() == CCall.Form.DIRECT) {
        found.add(new Candidate(spot, call.start().offset(), true));
      }
    }
    if (at.isEmpty()) {
      outline.unitsStarting(from, to).forEach(unit -> found.add(new Candidate(spot, unit, false)));
    }
    // Without a column, the line may also continue a statement from above.
    int first = from;
    while (first < to && text.content().charAt(first) <= ' ') {
      first++;
    }
    int unit = first < to && outline.functionAt(first).isPresent() ? outline.unitAt(first) : -1;
    if (unit >= 0 && (at.isPresent() || found.isEmpty())) {
      found.add(new Candidate(spot, unit, false));
    }
    return found;
  }
}
