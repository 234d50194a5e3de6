package io.github.witnesskit.source.java;

import com.github.javaparser.ast.Node;
import io.github.witnesskit.InputException;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Limits;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.source.Sources;
import java.lang.ref.Reference;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A Java source, which is parsed when it is first needed.
 *
 * <p>Its constructs are small and stay. Its syntax tree takes a hundred times the size of the text,
 * so only the first few files of a task keep theirs. Any other is parsed again if a name in it must
 * be resolved or a violation found, and then keeps its tree for as long as memory allows.
 */
final class JavaFile {
  private final SourceFile source;
  private final JavaFiles task;
  private @Nullable JavaSkimmer skimmed;
  private volatile @Nullable JavaContents contents;
  private @Nullable Reference<JavaTree> tree;
  private @Nullable InputException failure;
  private boolean isText = true;

  JavaFile(SourceFile source, JavaFiles task) {
    this.source = source;
    this.task = task;
  }

  SourceFile source() {
    return source;
  }

  /** All files of the task that this one belongs to. */
  JavaFiles task() {
    return task;
  }

  /**
   * Its constructs.
   *
   * @throws InputException if it cannot be read, does not parse, or is past a limit
   */
  JavaContents contents() throws InputException {
    JavaContents known = contents;
    if (known != null) {
      return known;
    }
    JavaTree parsed = tree(task.mayKeepTree());
    // Telling the nondet calls may resolve names, which asks other files for their trees.
    synchronized (task.resolver()) {
      known = contents;
      if (known == null) {
        try {
          known = new JavaOutliner(parsed).contents(source.text());
        } catch (OutOfMemoryError e) {
          throw fail(Limits.exceedsHeap(source.name()));
        }
        contents = known;
      }
      return known;
    }
  }

  /** Whether it has constructs. If not, this warns. */
  boolean parses(Diagnostics diagnostics) throws InputException {
    try {
      contents();
      return true;
    } catch (InputException e) {
      diagnostics.unparsed(e);
      return false;
    }
  }

  /** Its constructs, if it parses. */
  Optional<JavaContents> parsed() {
    try {
      return Optional.of(contents());
    } catch (InputException e) {
      return Optional.empty();
    }
  }

  /** Its syntax tree, which stays the same one while any of its nodes is in use. */
  JavaTree tree() throws InputException {
    return tree(true);
  }

  private synchronized JavaTree tree(boolean keep) throws InputException {
    if (failure != null) {
      throw failure;
    }
    JavaTree found = tree == null ? null : tree.get();
    if (found == null) {
      try {
        found = JavaParsing.parse(this);
      } catch (InputException e) {
        throw fail(e);
      }
      tree = new WeakReference<>(found);
    }
    if (keep && tree instanceof WeakReference) {
      tree = new SoftReference<>(found);
    }
    return found;
  }

  private synchronized InputException fail(InputException cause) {
    failure = cause;
    return cause;
  }

  /** Whether its text has a word anywhere, even in a comment or in a longer word. */
  boolean contains(String word) {
    SourceText text = text().orElse(null);
    return text != null && new Unescaped(text).content().contains(word);
  }

  /** The node that has a number in {@link JavaTree#nodes}, unless the tree cannot be had. */
  Optional<Node> node(int number) {
    try {
      return Optional.of(tree().nodes().get(number));
    } catch (InputException e) {
      return Optional.empty();
    }
  }

  /** The simple names of the types that it seems to declare, at any depth, without parsing it. */
  Set<String> typeNames() {
    JavaSkimmer skimmer = skimmed().orElse(null);
    return skimmer == null ? Set.of() : skimmer.typeNames();
  }

  /** Whether it is the source of SV-COMP's Verifier. */
  boolean isVerifier() {
    return Sources.fileName(source.name()).equals("Verifier.java")
        && packageName().equals(VerifierCalls.PACKAGE);
  }

  /** Its package, without parsing it. A file that is no text goes by its directory. */
  String packageName() {
    JavaSkimmer skimmer = skimmed().orElse(null);
    if (skimmer != null) {
      return skimmer.packageName();
    }
    String path = source.relativeName();
    return path.substring(0, Math.max(path.lastIndexOf('/'), 0)).replace('/', '.');
  }

  /** Empty if the file cannot be read as text. */
  synchronized Optional<JavaSkimmer> skimmed() {
    if (skimmed == null) {
      SourceText text = text().orElse(null);
      skimmed = text == null ? null : new JavaSkimmer(new Unescaped(text).content());
    }
    return Optional.ofNullable(skimmed);
  }

  /** Empty if the file cannot be read as text. {@link #contents} gives the reason. */
  synchronized Optional<SourceText> text() {
    try {
      return isText ? Optional.of(source.text()) : Optional.empty();
    } catch (InputException e) {
      isText = false;
      return Optional.empty();
    }
  }
}
