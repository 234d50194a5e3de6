package io.github.witnesskit.locate;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Witness.Metadata;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.Sources;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Finds the nondet calls that a waypoint of a finished witness can mean. */
public final class CallMatcher {
  /** What JBMC calls a variable when the class file has no names. */
  private static final Pattern SYNTHETIC =
      Pattern.compile("(arg|anonlocal::|return_tmp)\\d+[a-z]?");

  /** A line's calls. Those of one function are grouped, so that a long line costs no more. */
  private record Line(
      NavigableMap<Integer, Locator.Call> byClose,
      Map<String, List<Locator.Call>> byFunction,
      Map<String, List<Locator.Call>> byVariable) {}

  /** The calls of one function that can return a value, and the value in their type. */
  public record Fit(List<Locator.Call> calls, Value value) {}

  private final Sources sources;
  private final Locator locator;
  private final Metadata metadata;
  private final IdentityHashMap<SourceFile, Map<Integer, Line>> lines = new IdentityHashMap<>();
  private final Map<String, Optional<SourceFile>> files = new HashMap<>();

  public CallMatcher(Sources sources, Locator locator, Metadata metadata) {
    this.sources = sources;
    this.locator = locator;
    this.metadata = metadata;
  }

  /** As {@link Sources#fileOf}, but quick for the many locations in one file. */
  public Optional<SourceFile> fileOf(Location location) {
    return files.computeIfAbsent(
        location.file() + "\n" + location.context().className().orElse(""),
        key -> sources.fileOf(location));
  }

  /** Whether a location is in JBMC's models of the JDK, which its witnesses run through. */
  public boolean isInJdk(Location location) {
    return metadata.isFromGraphml()
        && (location.file().startsWith("java/") || location.file().startsWith("org/cprover/"));
  }

  /** The calls at a location on an existing line, grouped by their function. */
  public Collection<List<Locator.Call>> callsAt(Location location, SourceFile file)
      throws InputException {
    Line line = line(file, location.line());
    if (location.column().isPresent()) {
      Position at =
          file.text().position(location.line(), location.column().getAsInt()).orElse(null);
      Map.Entry<Integer, Locator.Call> next =
          at == null ? null : line.byClose.ceilingEntry(at.offset());
      return at != null && next != null && next.getValue().start().offset() <= at.offset()
          ? List.of(List.of(next.getValue()))
          : List.of();
    }
    String callee = location.context().callee().orElse("");
    List<Locator.Call> named = line.byFunction.get(callee.substring(callee.lastIndexOf('.') + 1));
    return named == null ? line.byFunction.values() : List.of(named);
  }

  /**
   * The calls on an existing line whose result goes to a variable, grouped as by {@link #callsAt}.
   */
  Collection<List<Locator.Call>> assigning(String variable, SourceFile file, int line)
      throws InputException {
    Map<String, List<Locator.Call>> byVariable = line(file, line).byVariable;
    List<Locator.Call> calls =
        SYNTHETIC.matcher(variable).matches() && byVariable.size() == 1
            ? byVariable.values().iterator().next()
            : byVariable.get(variable);
    return calls == null ? List.of() : List.of(calls);
  }

  /** The groups that can return a value. */
  public List<Fit> fitting(Collection<List<Locator.Call>> groups, Value value) {
    return groups.stream()
        .flatMap(calls -> fit(calls.get(0), value).map(typed -> new Fit(calls, typed)).stream())
        .toList();
  }

  /** Java's GraphML has no typed literals: 1 can be true, and 0.1 a float. */
  private Optional<Value> fit(Locator.Call call, Value value) {
    Optional<Value> exact = call.fit().apply(value);
    if (exact.isPresent() || !metadata.isFromGraphml() || metadata.language() != Language.JAVA) {
      return exact;
    }
    return Value.Type.named(call.type())
        .filter(type -> type != Value.Type.STRING)
        .flatMap(type -> value.text().flatMap(text -> Value.parse(type, text)));
  }

  private Line line(SourceFile file, int number) throws InputException {
    Map<Integer, Line> known = lines.computeIfAbsent(file, key -> new HashMap<>());
    Line line = known.get(number);
    if (line == null) {
      List<Locator.Call> touching = locator.callsOn(file, number);
      // GraphML names the line where a call starts, and YAML the one where it closes.
      List<Locator.Call> anchored =
          touching.stream()
              .filter(
                  c ->
                      number == (metadata.isFromGraphml() ? c.start().line() : c.location().line()))
              .toList();
      line = new Line(new TreeMap<>(), new LinkedHashMap<>(), new HashMap<>());
      for (Locator.Call call : touching) {
        Location close = call.location();
        int offset =
            file.text()
                .position(close.line(), close.column().orElse(1))
                .orElse(call.start())
                .offset();
        line.byClose.put(offset, call);
        if (call.variable().isPresent()) {
          line.byVariable
              .computeIfAbsent(call.variable().get(), key -> new ArrayList<>())
              .add(call);
        }
      }
      for (Locator.Call call : anchored.isEmpty() ? touching : anchored) {
        String function = call.location().context().callee().orElse("");
        line.byFunction.computeIfAbsent(function, key -> new ArrayList<>()).add(call);
      }
      known.put(number, line);
    }
    return line;
  }
}
