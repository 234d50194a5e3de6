package io.github.witnesskit.source.java.syntax;

import com.github.javaparser.ast.Node;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceLimits;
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
public final class JavaFile {
  private final SourceFile source;

  private @Nullable Skimmer skimmed;

  private @Nullable Reference<SyntaxTree> tree;
  private @Nullable SourceException failure;
  private boolean isText = true;

  JavaFile(SourceFile source) {
    this.source = source;
  }

  public SourceFile source() {
    return source;
  }

  /** Its syntax tree, which stays the same one while any of its nodes is in use. */
  public synchronized SyntaxTree tree() throws SourceException {
    SyntaxTree found = treeForNow();
    if (tree instanceof WeakReference) {
      tree = new SoftReference<>(found);
    }
    return found;
  }

  /** The same, but the file does not keep the tree for the sake of this call. */
  synchronized SyntaxTree treeForNow() throws SourceException {
    if (failure != null) {
      throw failure;
    }
    SyntaxTree found = tree == null ? null : tree.get();
    if (found == null) {
      found = parse();
      tree = new WeakReference<>(found);
    }
    return found;
  }

  private SyntaxTree parse() throws SourceException {
    try {
      source.requireAtMost(SourceLimits.JAVA_SOURCE_BYTES);
      // Unlike skimming, this says why a file is no text.
      source.text();
      return Parsing.parse(source, skimmed().orElseThrow());
    } catch (SourceException e) {
      throw fail(e);
    }
  }

  /** Gives the file up: whoever asks for its tree from now on gets this exception. */
  public synchronized SourceException fail(SourceException cause) {
    failure = cause;
    return cause;
  }

  /** Whether its text has a word anywhere, even in a comment or in a longer word. */
  public boolean contains(String word) {
    SourceText text = text().orElse(null);
    return text != null && new Unescaped(text).content().contains(word);
  }

  /** The node that has a number in {@link SyntaxTree#nodes}, unless the tree cannot be had. */
  public Optional<Node> node(int number) {
    try {
      return Optional.of(tree().nodes().get(number));
    } catch (SourceException e) {
      return Optional.empty();
    }
  }

  /** The simple names of the types that it seems to declare, at any depth, without parsing it. */
  public Set<String> typeNames() {
    Skimmer skimmer = skimmed().orElse(null);
    return skimmer == null ? Set.of() : skimmer.typeNames();
  }

  /** Whether it is the source of SV-COMP's Verifier. */
  public boolean isVerifier() {
    return Sources.fileName(source.name()).equals("Verifier.java")
        && packageName().equals(Verifier.PACKAGE);
  }

  /** Its package, without parsing it. A file that is no text goes by its directory. */
  public String packageName() {
    Skimmer skimmer = skimmed().orElse(null);
    if (skimmer != null) {
      return skimmer.packageName();
    }
    String path = source.relativeName();
    return path.substring(0, Math.max(path.lastIndexOf('/'), 0)).replace('/', '.');
  }

  /** Empty if the file cannot be read as text. */
  synchronized Optional<Skimmer> skimmed() {
    if (skimmed == null) {
      SourceText text = text().orElse(null);
      if (text != null) {
        skimmed = new Skimmer(new Unescaped(text).content());
      }
    }
    return Optional.ofNullable(skimmed);
  }

  /** Its text with the Unicode escapes resolved. */
  public String unescapedText() throws SourceException {
    return new Unescaped(source.text()).content();
  }

  /** Empty if the file cannot be read as text. {@link #tree} gives the reason. */
  public synchronized Optional<SourceText> text() {
    try {
      return isText ? Optional.of(source.text()) : Optional.empty();
    } catch (SourceException e) {
      isText = false;
      return Optional.empty();
    }
  }
}
