package io.github.witnesskit.source.java.outline;

import com.github.javaparser.ast.Node;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Range;
import io.github.witnesskit.source.Scope;
import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.java.names.NameResolver;
import io.github.witnesskit.source.java.syntax.JavaFile;
import io.github.witnesskit.source.java.syntax.SyntaxTree;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the constructs of a Java source share. Each is its own scope, which saves an object. */
public abstract class JavaConstruct implements Construct, Scope {
  /**
   * Where a construct comes from.
   *
   * @param node its number in {@link SyntaxTree#nodes}
   */
  record Origin(JavaFile file, NameResolver resolver, int node, JvmMethod method) {}

  private final JavaFile file;
  private final NameResolver resolver;
  private final int node;
  private final JvmMethod method;
  private final Range range;

  /** The many expressions at one place ask for the same few names. */
  private @Nullable Map<String, Meaning> meanings;

  JavaConstruct(Origin origin, Range range) {
    file = origin.file();
    resolver = origin.resolver();
    node = origin.node();
    method = origin.method();
    this.range = range;
  }

  /** Its node, unless the file's tree cannot be had. */
  public final Optional<Node> node() {
    return file.node(node);
  }

  /** Its number in {@link SyntaxTree#nodes}. */
  public final int number() {
    return node;
  }

  /** The node at whose start the scope's names are looked up. */
  Optional<Node> viewpoint() {
    return node();
  }

  public final JvmMethod method() {
    return method;
  }

  final NameResolver resolver() {
    return resolver;
  }

  @Override
  public final SourceFile file() {
    return file.source();
  }

  @Override
  public final Range range() {
    return range;
  }

  @Override
  public final Scope scope() {
    return this;
  }

  @Override
  public final Optional<String> function() {
    return Optional.of(method.name());
  }

  @Override
  public final Optional<String> className() {
    // The anonymous class "Main$" goes by "Main".
    String name = method.className();
    int end = name.length();
    while (end > 1 && name.charAt(end - 1) == '$') {
      end--;
    }
    return Optional.of(name.substring(0, end));
  }

  @Override
  public final Optional<String> descriptor() {
    if (method.descriptor().isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(method.descriptor());
  }

  @Override
  public final Meaning meaningOf(String name) {
    synchronized (resolver) {
      if (meanings == null) {
        meanings = new HashMap<>(4);
      }
      return meanings.computeIfAbsent(
          name, key -> viewpoint().map(at -> resolver.meaningOf(key, at)).orElse(Meaning.UNKNOWN));
    }
  }
}
