package io.github.witnesskit.source.java;

import io.github.witnesskit.source.Outline;
import java.util.List;
import java.util.Set;

/** What is kept of a parsed Java source. None of it holds on to the syntax tree. */
final class JavaContents {
  /**
   * A class, which may be local or anonymous.
   *
   * @param name as in {@link JvmMethod#className}
   * @param node its number in {@link JavaTree#nodes}
   */
  record DeclaredClass(String name, int node) {}

  private final Outline outline;
  private final NondetCalls nondetCalls;
  private final List<DeclaredClass> classes;
  private final Set<Integer> typeLines;
  private final Set<Integer> unseenCallLines;

  JavaContents(
      Outline outline,
      NondetCalls nondetCalls,
      List<DeclaredClass> classes,
      Set<Integer> typeLines,
      Set<Integer> unseenCallLines) {
    this.unseenCallLines = Set.copyOf(unseenCallLines);
    this.outline = outline;
    this.nondetCalls = nondetCalls;
    this.classes = List.copyOf(classes);
    this.typeLines = Set.copyOf(typeLines);
  }

  Outline outline() {
    return outline;
  }

  NondetCalls nondetCalls() {
    return nondetCalls;
  }

  /** The nodes of the classes with a name. The anonymous classes of a class share one name. */
  List<Integer> classesNamed(String name) {
    return classes.stream().filter(c -> c.name.equals(name)).map(DeclaredClass::node).toList();
  }

  /** Whether a line has a method reference, or the head of a for-each loop. */
  boolean mayCallUnseen(int line) {
    return unseenCallLines.contains(line);
  }

  /** Whether a type's declaration starts on a line. Methods that javac generates have that line. */
  boolean startsType(int line) {
    return typeLines.contains(line);
  }
}
