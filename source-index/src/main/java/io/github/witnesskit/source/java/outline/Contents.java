package io.github.witnesskit.source.java.outline;

import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.java.syntax.SyntaxTree;
import java.util.List;
import java.util.Set;

/** What is kept of a parsed Java source. None of it holds on to the syntax tree. */
public final class Contents {
  /**
   * A class, which may be local or anonymous.
   *
   * @param name as in {@link JvmMethod#className}
   * @param node its number in {@link SyntaxTree#nodes}
   */
  record DeclaredClass(String name, int node) {}

  private final Outline outline;
  private final List<NondetCall> nondetCalls;
  private final Set<Integer> irregularLines;
  private final List<DeclaredClass> classes;
  private final Set<Integer> typeLines;
  private final Set<Integer> unseenCallLines;

  Contents(
      Outline outline,
      List<NondetCall> nondetCalls,
      Set<Integer> irregularLines,
      List<DeclaredClass> classes,
      Set<Integer> typeLines,
      Set<Integer> unseenCallLines) {
    this.unseenCallLines = Set.copyOf(unseenCallLines);
    this.outline = outline;
    this.nondetCalls = List.copyOf(nondetCalls);
    this.irregularLines = irregularLines;
    this.classes = List.copyOf(classes);
    this.typeLines = Set.copyOf(typeLines);
  }

  public Outline outline() {
    return outline;
  }

  /** In the order of their {@code (}. */
  public List<NondetCall> nondetCalls() {
    return nondetCalls;
  }

  /** Whether a line has several nondet calls, and its bytecode may not have each just once. */
  public boolean isIrregular(int line) {
    return irregularLines.contains(line);
  }

  /** The nodes of the classes with a name. The anonymous classes of a class share one name. */
  public List<Integer> classesNamed(String name) {
    return classes.stream().filter(c -> c.name.equals(name)).map(DeclaredClass::node).toList();
  }

  /** Whether a line has a method reference, or the head of a for-each loop. */
  boolean mayCallUnseen(int line) {
    return unseenCallLines.contains(line);
  }

  /** Whether a type's declaration starts on a line. Methods that javac generates have that line. */
  public boolean startsType(int line) {
    return typeLines.contains(line);
  }
}
