package io.github.witnesskit.source.java.names;

import com.github.javaparser.ast.DataKey;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithSimpleName;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.java.syntax.JavaFile;
import io.github.witnesskit.source.java.syntax.JavaFiles;
import io.github.witnesskit.source.java.syntax.Nodes;
import io.github.witnesskit.source.java.syntax.SyntaxTree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds where the task uses a variable or names a method. In doubt, a name counts as a use. */
public final class Usages {
  private static final DataKey<Map<String, List<Expression>>> BY_NAME = new DataKey<>() {};

  private final JavaFiles files;
  private final StaticTypes types;
  private final Map<String, Optional<List<Expression>>> inTask = new HashMap<>();

  Usages(JavaFiles files, StaticTypes types) {
    this.files = files;
    this.types = types;
  }

  /** The reads and writes of a variable. Empty if a file that may have some does not parse. */
  public Optional<List<Expression>> of(Node variable) {
    String name = ((NodeWithSimpleName<?>) variable).getNameAsString();
    Optional<List<Expression>> named =
        isLocal(variable) ? Optional.of(in(SyntaxTree.of(variable), name)) : named(name);
    return named.map(all -> all.stream().filter(use -> mayMean(use, variable)).toList());
  }

  /**
   * The names, field accesses, calls and method references that end in a name, as for {@link #of}.
   */
  public Optional<List<Expression>> named(String name) {
    return inTask.computeIfAbsent(name, this::search);
  }

  /** Whether a variable is a local one, or the parameter of a method or lambda. */
  public static boolean isLocal(Node variable) {
    Node holder = Nodes.parent(variable);
    return !(holder instanceof FieldDeclaration || holder instanceof TypeDeclaration);
  }

  private boolean mayMean(Expression use, Node variable) {
    // "a.x" is never the local x.
    boolean fitsForm = isLocal(variable) ? use.isNameExpr() : Nodes.isName(use);
    if (!fitsForm) {
      return false;
    }
    return types.variable(use).declaration().map(found -> Nodes.same(found, variable)).orElse(true);
  }

  private Optional<List<Expression>> search(String name) {
    List<Expression> found = new ArrayList<>();
    try {
      for (JavaFile file : files.containing(name)) {
        found.addAll(in(file.tree(), name));
      }
      return Optional.of(found);
    } catch (SourceException unparsed) {
      return Optional.empty();
    }
  }

  private static List<Expression> in(SyntaxTree tree, String name) {
    return Nodes.cached(tree.unit(), BY_NAME, unit -> byName(tree)).getOrDefault(name, List.of());
  }

  private static Map<String, List<Expression>> byName(SyntaxTree tree) {
    Map<String, List<Expression>> table = new HashMap<>();
    for (Node node : tree.nodes()) {
      String name = null;
      if (node instanceof MethodReferenceExpr reference) {
        name = reference.getIdentifier();
      } else if (Nodes.isName(node) || node instanceof MethodCallExpr) {
        name = ((NodeWithSimpleName<?>) node).getNameAsString();
      }
      if (name != null) {
        table.computeIfAbsent(name, key -> new ArrayList<>(1)).add((Expression) node);
      }
    }
    return table;
  }
}
