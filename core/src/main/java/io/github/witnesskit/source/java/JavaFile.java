package io.github.witnesskit.source.java;

import com.github.javaparser.ast.Node;
import io.github.witnesskit.InputException;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceText;
import java.lang.ref.SoftReference;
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
  private @Nullable JavaContents contents;
  private @Nullable SoftReference<JavaTree> tree;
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
  synchronized JavaContents contents() throws InputException {
    if (failure != null) {
      throw failure;
    }
    if (contents == null) {
      try {
        JavaTree parsed = JavaParsing.parse(this);
        contents = new JavaOutliner(parsed).contents(source.text());
        tree = task.mayKeepTree() ? new SoftReference<>(parsed) : null;
      } catch (InputException e) {
        failure = e;
        throw e;
      } catch (OutOfMemoryError e) {
        failure = JavaParsing.tooLarge(source);
        throw failure;
      }
    }
    return contents;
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
  synchronized JavaTree tree() throws InputException {
    contents();
    JavaTree kept = tree == null ? null : tree.get();
    if (kept == null) {
      kept = JavaParsing.parse(this);
      tree = new SoftReference<>(kept);
    }
    return kept;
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
