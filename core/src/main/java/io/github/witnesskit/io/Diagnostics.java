package io.github.witnesskit.io;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.InputException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Collects diagnostics without repeats, up to a bound for each code, and counts the rest. */
public final class Diagnostics {
  private static final int PER_CODE = 100;

  private final List<Diagnostic> kept = new ArrayList<>();
  private final Set<String> seen = new HashSet<>();
  private final Map<Code, Tally> tallies = new LinkedHashMap<>();

  private static final class Tally {
    private int kept;
    private long dropped;
    private Severity worstDropped = Severity.NOTE;
  }

  public Diagnostics() {}

  /** Starts with diagnostics that are bounded already. */
  public Diagnostics(List<Diagnostic> earlier) {
    kept.addAll(earlier);
  }

  public void note(Code code, Place place, String message) {
    add(new Diagnostic(Severity.NOTE, code, place, message));
  }

  public void warning(Code code, Place place, String message) {
    add(new Diagnostic(Severity.WARNING, code, place, message));
  }

  public void error(Code code, Place place, String message) {
    add(new Diagnostic(Severity.ERROR, code, place, message));
  }

  /**
   * Reports a value or other event that cannot be used. The caller must drop all later ones too.
   */
  public void lostValue(Place place, String reason) {
    error(
        Code.LOST_VALUE,
        place,
        reason
            + "; this waypoint and all later ones are left out, as they would reach the wrong places");
  }

  /** Warns of a source that has no constructs. One that cannot be read at all is thrown again. */
  public void unparsed(InputException problem) throws InputException {
    Diagnostic cause = problem.diagnostic();
    if (cause.kind() == Code.UNREADABLE) {
      throw problem;
    }
    warning(cause.kind(), cause.place(), cause.message() + ", so its waypoints have no columns");
  }

  public void add(Diagnostic diagnostic) {
    Tally tally = tallies.computeIfAbsent(diagnostic.kind(), code -> new Tally());
    if (tally.kept == PER_CODE) {
      tally.dropped++;
      if (diagnostic.severity().compareTo(tally.worstDropped) > 0) {
        tally.worstDropped = diagnostic.severity();
      }
    } else if (seen.add(diagnostic.toString())) {
      tally.kept++;
      kept.add(diagnostic);
    }
  }

  /** What was kept, and then a count for each code that went past the bound. */
  public List<Diagnostic> list() {
    List<Diagnostic> all = new ArrayList<>(kept);
    tallies.forEach(
        (code, tally) -> {
          if (tally.dropped > 0) {
            String message = tally.dropped + " more of the kind " + code + " are not shown";
            all.add(new Diagnostic(tally.worstDropped, code, Place.NONE, message));
          }
        });
    return all;
  }
}
