package io.github.witnesskit.source.java;

import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.Sources;
import io.github.witnesskit.source.java.names.NameResolver;
import io.github.witnesskit.source.java.outline.Contents;
import io.github.witnesskit.source.java.outline.IndirectCalls;
import io.github.witnesskit.source.java.outline.JavaCall;
import io.github.witnesskit.source.java.outline.Outlines;
import io.github.witnesskit.source.java.syntax.JavaFile;
import io.github.witnesskit.source.java.syntax.JavaFiles;
import io.github.witnesskit.source.java.syntax.Parsing;
import io.github.witnesskit.source.java.syntax.SyntaxTree;
import io.github.witnesskit.source.java.throwing.CallSequences;
import io.github.witnesskit.source.java.throwing.Throwing;
import io.github.witnesskit.source.literal.ValueType;
import java.util.List;

/**
 * The facts of a Java program, and the way into its index. A file is parsed when it is first asked
 * for, and a name resolved only when a question needs that. Safe for several threads.
 */
public final class JavaFacts {
  private final JavaFiles files;
  private final NameResolver resolver;
  private final Outlines outlines;
  private final IndirectCalls indirectCalls;

  public JavaFacts(Sources sources) {
    files = new JavaFiles(sources);
    resolver = new NameResolver(files);
    outlines = new Outlines(files, resolver);
    indirectCalls = new IndirectCalls(files, outlines);
  }

  /** Loads the parser's classes, for a caller who has the time. */
  public static void loadParser() {
    Parsing.load();
  }

  /** Its files, by the classes that they declare. */
  public JavaFiles files() {
    return files;
  }

  /**
   * The constructs of a file.
   *
   * @throws SourceException if it cannot be read, does not parse, or is past a limit
   */
  public Outline outline(SourceFile file) throws SourceException {
    return contents(files.file(file)).outline();
  }

  /** The {@link #outline} of a file, with its nondet calls and its classes. */
  public Contents contents(JavaFile file) throws SourceException {
    return outlines.of(file);
  }

  /** What can throw where. */
  public Throwing throwing() {
    return new Throwing(files, resolver, outlines);
  }

  /**
   * Whether a line may get a value through a method reference such as {@code Verifier::nondetInt}.
   */
  public boolean mayGetThroughReference(ValueType type, JavaFile file, int line)
      throws SourceException {
    return indirectCalls.mayGive(type, file, line);
  }

  /**
   * Whether each run that makes one of these nondet calls of a file makes all, in this order, and
   * between them runs no other code of the program and raises nothing.
   */
  public boolean alwaysMadeTogether(List<Construct.Call> calls) {
    try {
      SyntaxTree tree = files.file(calls.get(0).file()).tree();
      return CallSequences.areOne(
          calls.stream().map(JavaCall.class::cast).toList(), tree, resolver);
    } catch (SourceException unparsed) {
      return false;
    }
  }

  /** The line of a nondet call's {@code (}, which is the one that its bytecode has. */
  public int openingLine(Construct.Call nondetCall) {
    return ((JavaCall) nondetCall).openingLine();
  }

  /**
   * Whether a call certainly runs a method like {@code int next() { return Verifier.nondetInt();
   * }}.
   */
  public boolean returnsInput(Construct.Call call) {
    return call instanceof JavaCall own && own.returnsInput();
  }
}
