package io.github.witnesskit.source.java.outline;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.CompactConstructorDeclaration;
import com.github.javaparser.ast.body.ConstructorDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.nodeTypes.NodeWithParameters;
import com.github.javaparser.ast.stmt.BlockStmt;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Range;
import io.github.witnesskit.source.java.syntax.Nodes;
import io.github.witnesskit.source.java.syntax.SyntaxTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A method or constructor that has a body. */
final class JavaFunction extends JavaConstruct implements Construct.Function {
  private final Range body;
  private final List<String> parameters;

  private JavaFunction(Origin origin, Range range, Range body, List<String> parameters) {
    super(origin, range);
    this.body = body;
    this.parameters = List.copyOf(parameters);
  }

  static Optional<JavaFunction> of(Node node, Origin origin, SyntaxTree tree) {
    Node body = bodyOf(node).orElse(null);
    if (body == null) {
      return Optional.empty();
    }
    Node header = node instanceof CompactConstructorDeclaration ? Nodes.parent(node) : node;
    List<String> names = new ArrayList<>();
    if (header instanceof NodeWithParameters<?> declaration) {
      for (Parameter parameter : declaration.getParameters()) {
        names.add(parameter.getNameAsString());
      }
    }
    return Optional.of(new JavaFunction(origin, tree.range(node), tree.range(body), names));
  }

  private static Optional<BlockStmt> bodyOf(Node node) {
    if (node instanceof MethodDeclaration method) {
      return method.getBody();
    }
    if (node instanceof ConstructorDeclaration constructor) {
      return Optional.of(constructor.getBody());
    }
    if (node instanceof CompactConstructorDeclaration constructor) {
      return Optional.of(constructor.getBody());
    }
    return Optional.empty();
  }

  @Override
  Optional<Node> viewpoint() {
    return node().flatMap(JavaFunction::bodyOf);
  }

  @Override
  public String name() {
    return method().name();
  }

  @Override
  public boolean isVoid() {
    return node().orElse(null) instanceof MethodDeclaration method && method.getType().isVoidType();
  }

  @Override
  public Range body() {
    return body;
  }

  @Override
  public List<String> parameters() {
    return parameters;
  }
}
