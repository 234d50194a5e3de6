package io.github.witnesskit.locate;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceText;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One line of a source, indexed so that many waypoints on a long line cost no more than few. */
public final class SourceLine {
  /** What JBMC calls a variable when the class file has no names. */
  private static final Pattern SYNTHETIC =
      Pattern.compile("(arg|anonlocal::|return_tmp)\\d+[a-z]?");

  private static final Pattern WRITE =
      Pattern.compile(
          "(?<![\\w$])([\\w$]++)\\s*+(?:(?:[-+*/%&|^]|<<|>>>?)?=(?!=)|\\+\\+|--)|(?:\\+\\+|--|(?<=[(,])\\s*+&)\\s*+([\\w$]++)");

  private final SourceText text;
  private final int number;
  private final NavigableMap<Integer, Locator.Call> byClose = new TreeMap<>();
  private final Map<String, List<Locator.Call>> byFunction = new LinkedHashMap<>();
  private final Map<String, List<Locator.Call>> byVariable = new HashMap<>();
  private final NavigableSet<Integer> statements = new TreeSet<>();
  private @Nullable Map<String, Long> writes;

  /** GraphML names the line where a call starts, and YAML the one where it closes. */
  SourceLine(Locator locator, SourceFile file, int number, boolean graph) throws InputException {
    this.number = number;
    text = file.text();
    List<Locator.Call> touching = locator.callsOn(file, number);
    for (Locator.Call call : touching) {
      byClose.put(closeOf(call), call);
      call.variable()
          .ifPresent(name -> byVariable.computeIfAbsent(name, key -> new ArrayList<>()).add(call));
    }
    List<Locator.Call> anchored =
        touching.stream()
            .filter(c -> number == (graph ? c.start().line() : c.location().line()))
            .toList();
    for (Locator.Call call : anchored.isEmpty() ? touching : anchored) {
      byFunction
          .computeIfAbsent(call.location().context().callee().orElse(""), key -> new ArrayList<>())
          .add(call);
    }
    locator.statementsOn(file, number).forEach(start -> start.column().ifPresent(statements::add));
  }

  /** The columns at which statements start. */
  public NavigableSet<Integer> statements() {
    return statements;
  }

  /** The nondet calls that a location on this line can mean, grouped by their function. */
  public Collection<List<Locator.Call>> callsAt(Location location) {
    if (location.column().isPresent()) {
      return text.position(number, location.column().getAsInt()).stream()
          .flatMap(
              at ->
                  nextCall(at.offset())
                      .filter(call -> call.start().offset() <= at.offset())
                      .stream())
          .map(List::of)
          .toList();
    }
    String callee = location.context().callee().orElse("nondet");
    List<Locator.Call> named = byFunction.get(callee.substring(callee.lastIndexOf('.') + 1));
    return named != null
        ? List.of(named)
        : callee.contains("nondet") ? byFunction.values() : List.of();
  }

  /** The calls whose result a variable holds after this line; none if the line also changes it. */
  List<Locator.Call> assigning(String variable) {
    String name =
        SYNTHETIC.matcher(variable).matches() && byVariable.size() == 1
            ? byVariable.keySet().iterator().next()
            : variable;
    if (writes == null) {
      writes =
          WRITE
              .matcher(text.line(number))
              .results()
              .collect(
                  groupingBy(
                      w -> requireNonNullElse(w.group(1), w.group(2)), Collectors.counting()));
    }
    List<Locator.Call> calls = byVariable.getOrDefault(name, List.of());
    return writes.getOrDefault(name, 0L) > calls.size() ? List.of() : calls;
  }

  /** The first call that closes at or after an offset. */
  Optional<Locator.Call> nextCall(int offset) {
    return Optional.ofNullable(byClose.ceilingEntry(offset)).map(Map.Entry::getValue);
  }

  /** The last call that closes before an offset. */
  Optional<Locator.Call> previousCall(int offset) {
    return Optional.ofNullable(byClose.lowerEntry(offset)).map(Map.Entry::getValue);
  }

  /** The offset of a call's {@code )}. */
  int closeOf(Locator.Call call) {
    Location close = call.location();
    return text.position(close.line(), close.column().orElse(0)).orElse(call.start()).offset();
  }
}
