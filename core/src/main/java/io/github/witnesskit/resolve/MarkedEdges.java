package io.github.witnesskit.resolve;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.io.Failures;
import io.github.witnesskit.resolve.c.CTaskIndex;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.SourceLine;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Finds the edges of a graph that name a file as {@code #line} does. CPAchecker then counts the
 * lines in the same way, so after {@code #line 7 "b.c"}, an edge at line 7 of b.c is at the next
 * line of the task's file. A name of one of the task's own files always means that file's own
 * lines.
 */
public final class MarkedEdges {
  private MarkedEdges() {}

  /**
   * The waypoint at the task's own file and line, if it is such an edge and can mean only one line.
   */
  public static Waypoint inOwnLines(Waypoint waypoint, Resolver resolver) throws InputException {
    List<Waypoint> candidates = new ArrayList<>();
    for (SourceLine line : linesOf(waypoint.location(), resolver)) {
      Location own = Location.wholeLine(line.file().name(), line.number());
      candidates.add(waypoint.at(own.with(waypoint.location().context())));
    }
    if (candidates.size() == 1) {
      return candidates.get(0);
    }
    // CIL gives a number to each line that it makes of one, and only some of them suit the edge.
    List<Waypoint> suiting = new ArrayList<>();
    for (Waypoint candidate : candidates) {
      if (!resolver.constructsOf(candidate).isEmpty()) {
        suiting.add(candidate);
      }
    }
    return suiting.size() == 1 ? suiting.get(0) : waypoint;
  }

  /**
   * Present for an edge that {@link #inOwnLines} has left as it was, since it can mean several
   * lines.
   */
  public static Optional<String> whyUnplaced(Location at, Resolver resolver) throws InputException {
    if (linesOf(at, resolver).size() < 2) {
      return Optional.empty();
    }
    return Optional.of("line markers give several lines the name " + at);
  }

  private static List<SourceLine> linesOf(Location at, Resolver resolver) throws InputException {
    if (!at.isWholeLine() || at.isAnywhere() || !(resolver.index() instanceof CTaskIndex c)) {
      return List.of();
    }
    if (resolver.fileOf(at).isPresent()) {
      return List.of();
    }
    try {
      return c.facts().presumedLines(at.file(), at.line(), 0);
    } catch (SourceException e) {
      throw Failures.of(e);
    }
  }
}
