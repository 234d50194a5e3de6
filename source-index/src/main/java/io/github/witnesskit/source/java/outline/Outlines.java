package io.github.witnesskit.source.java.outline;

import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.SourceLimits;
import io.github.witnesskit.source.java.names.NameResolver;
import io.github.witnesskit.source.java.syntax.JavaFile;
import io.github.witnesskit.source.java.syntax.JavaFiles;
import io.github.witnesskit.source.java.syntax.SyntaxTree;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Outlines each file of a program once, when it is first asked for. Safe for several threads. */
public final class Outlines {
  private final JavaFiles files;
  private final NameResolver resolver;
  private final Map<JavaFile, Contents> outlined = new ConcurrentHashMap<>();

  public Outlines(JavaFiles files, NameResolver resolver) {
    this.files = files;
    this.resolver = resolver;
  }

  /**
   * What a file holds.
   *
   * @throws SourceException if it cannot be read, does not parse, or is past a limit
   */
  public Contents of(JavaFile file) throws SourceException {
    Contents known = outlined.get(file);
    if (known != null) {
      return known;
    }
    SyntaxTree tree = files.treeToOutline(file);
    // Telling the nondet calls may resolve names, which asks other files for their trees.
    synchronized (resolver) {
      known = outlined.get(file);
      if (known == null) {
        known = outline(file, tree);
        outlined.put(file, known);
      }
      return known;
    }
  }

  private Contents outline(JavaFile file, SyntaxTree tree) throws SourceException {
    try {
      return new Outliner(file, tree, resolver).contents(file.source().text());
    } catch (OutOfMemoryError e) {
      throw file.fail(SourceLimits.exceedsHeap(file.source()));
    }
  }
}
