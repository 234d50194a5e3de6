package io.github.witnesskit.source;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.groupingBy;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** What witnesses need of a parsed Java source. It keeps none of the syntax tree. */
public final class JavaOutline {
  private final List<JavaCall> calls;
  private final List<JavaStatement> statements;
  private final Set<Integer> typeLines;
  private final Map<String, List<String>> superclasses;
  private final Map<Integer, JavaLine> byLine = new HashMap<>();
  private final Map<Integer, JavaLine> touching = new HashMap<>();
  private final Map<Integer, List<JavaStatement>> byStart = new HashMap<>();
  private final NavigableMap<Integer, JavaCall> byClose = new TreeMap<>();

  JavaOutline(
      List<JavaCall> calls,
      List<JavaStatement> statements,
      Map<String, List<String>> superclasses,
      Set<Integer> typeLines,
      Set<Integer> irregularLines) {
    this.typeLines = Set.copyOf(typeLines);
    this.calls = calls.stream().sorted(comparingInt(call -> call.open().offset())).toList();
    this.statements = statements.stream().sorted(comparingInt(s -> s.start().offset())).toList();
    this.superclasses = Map.copyOf(superclasses);
    this.calls.stream()
        .collect(groupingBy(call -> call.open().line()))
        .forEach(
            (line, onLine) ->
                byLine.put(line, new JavaLine(onLine, !irregularLines.contains(line))));
    calls.forEach(call -> byClose.put(call.close().offset(), call));
  }

  /** The nondet calls, in the order of the text. */
  public List<JavaCall> calls() {
    return calls;
  }

  /** The statements, in the order of the text. */
  public List<JavaStatement> statements() {
    return statements;
  }

  /** The calls whose {@code (} is on a line. */
  public JavaLine line(int line) {
    return byLine.getOrDefault(line, JavaLine.EMPTY);
  }

  /** The innermost call that a character is part of. */
  public Optional<JavaCall> callAt(int offset) {
    return Optional.ofNullable(byClose.ceilingEntry(offset))
        .map(Map.Entry::getValue)
        .filter(call -> call.start().offset() <= offset);
  }

  /** The calls of which any part is on an existing line. */
  public synchronized JavaLine touching(int line, SourceText text) {
    return touching.computeIfAbsent(
        line,
        key ->
            new JavaLine(
                byClose.tailMap(text.lineStart(line)).values().stream()
                    .takeWhile(call -> call.start().line() <= line)
                    .toList(),
                true));
  }

  /** The statements that start on a line. */
  public synchronized List<JavaStatement> statementsStartingOn(int line) {
    if (byStart.isEmpty()) {
      byStart.putAll(statements.stream().collect(groupingBy(s -> s.start().line())));
    }
    return byStart.getOrDefault(line, List.of());
  }

  /** Whether a type's declaration starts on a line. Methods that javac generates have that line. */
  public boolean startsType(int line) {
    return typeLines.contains(line);
  }

  /** Whether the file declares the top-level or member class of this binary name. */
  public boolean declares(String className) {
    return superclasses.containsKey(className);
  }

  /** The binary names that a declared class's {@code extends} may mean, the likeliest first. */
  List<String> superclassCandidates(String className) {
    return superclasses.getOrDefault(className, List.of());
  }
}
