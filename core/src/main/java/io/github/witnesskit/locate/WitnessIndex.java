package io.github.witnesskit.locate;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Witness;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.source.Sources;
import io.github.witnesskit.source.Untyped;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The parts of the sources that the waypoints of one finished witness point at. */
public final class WitnessIndex {
  /** The calls of one function that can return a value, and the value in their type. */
  public record Fit(List<Locator.Call> calls, Value value) {}

  private final Sources sources;
  private final Locator locator;
  private final Witness witness;
  public final boolean graph;

  private final IdentityHashMap<SourceFile, Map<Integer, SourceLine>> lines =
      new IdentityHashMap<>();
  private final IdentityHashMap<SourceFile, SourceWords> words = new IdentityHashMap<>();
  private final Set<Integer> lineNumbers = new HashSet<>();

  public WitnessIndex(Sources sources, Locator locator, Witness witness) {
    this.sources = sources;
    this.locator = locator;
    this.witness = witness;
    graph = witness.waypoints().stream().anyMatch(w -> w.location().isWholeLine());
    witness.waypoints().forEach(waypoint -> lineNumbers.add(waypoint.location().line()));
  }

  /** See {@link Sources#fileOf}. */
  public Optional<SourceFile> fileOf(Location location) {
    return sources.fileOf(location);
  }

  /** Whether a location is in JBMC's models of the JDK, which its witnesses run through. */
  public boolean isInJdk(Location location) {
    return graph
        && (location.file().startsWith("java/") || location.file().startsWith("org/cprover/"));
  }

  /** An existing line. */
  public SourceLine line(SourceFile file, int number) throws InputException {
    Map<Integer, SourceLine> known = lines.computeIfAbsent(file, key -> new HashMap<>());
    SourceLine line = known.get(number);
    if (line == null) {
      line = new SourceLine(locator, file, number, graph);
      known.put(number, line);
    }
    return line;
  }

  /** The calls and branches on the lines that waypoints name. */
  public SourceWords words(SourceFile file) throws InputException {
    SourceText text = file.text();
    return words.computeIfAbsent(file, key -> new SourceWords(text, lineNumbers));
  }

  /** Those groups of {@link SourceLine#callsAt} that can return a value. */
  public List<Fit> fitting(Collection<List<Locator.Call>> groups, Value value) {
    return groups.stream()
        .flatMap(calls -> fit(calls.get(0), value).map(typed -> new Fit(calls, typed)).stream())
        .toList();
  }

  /** Java's GraphML has no typed literals. */
  private Optional<Value> fit(Locator.Call call, Value value) {
    return graph && witness.metadata().language() == Language.JAVA
        ? Value.Type.named(call.type()).flatMap(type -> Untyped.as(value, type))
        : call.fit().apply(value);
  }
}
