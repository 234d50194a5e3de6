package io.github.witnesskit.source.java;

import com.github.javaparser.JavaToken;
import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.DataKey;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.AnnotationExpr;
import com.github.javaparser.ast.expr.EnclosedExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.SimpleName;
import com.github.javaparser.ast.type.Type;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.Range;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * JavaParser's tree of one file. Its nodes are numbered, the same in each parse, so that a
 * construct can name its node without keeping the tree in memory.
 */
final class JavaTree {
  private static final DataKey<JavaTree> OWNER = new DataKey<>() {};

  private final JavaFile file;
  private final CompilationUnit unit;
  private final Unescaped text;
  private final List<Node> nodes = new ArrayList<>();
  private final VerifierCalls verifier;

  JavaTree(JavaFile file, CompilationUnit unit, Unescaped text) {
    this.file = file;
    this.unit = unit;
    this.text = text;
    unit.setData(OWNER, this);
    // A long sum is a deep tree, so the walk keeps its own stack.
    Deque<Node> pending = new ArrayDeque<>(unit.getTypes());
    while (!pending.isEmpty()) {
      Node node = pending.pop();
      nodes.add(node);
      List<Node> children = node.getChildNodes();
      for (int i = children.size() - 1; i >= 0; i--) {
        if (isCode(children.get(i))) {
          pending.push(children.get(i));
        }
      }
    }
    verifier = new VerifierCalls(this);
  }

  /** The tree that a node is part of. */
  static JavaTree of(Node node) {
    return node.findRootNode().getData(OWNER);
  }

  /** What is worked out once for a node. The caller holds the lock of {@link JavaResolver}. */
  static <T> T cached(Node node, DataKey<T> key, Function<Node, T> compute) {
    if (!node.containsData(key)) {
      node.setData(key, compute.apply(node));
    }
    return node.getData(key);
  }

  /** An expression with all the parentheses around it. */
  static Node withParentheses(Node expression) {
    Node whole = expression;
    while (whole.getParentNode().orElse(null) instanceof EnclosedExpr enclosed) {
      whole = enclosed;
    }
    return whole;
  }

  /** Whether a node is more than a name, a type, a modifier or an annotation. */
  static boolean isCode(Node node) {
    return !(node instanceof SimpleName
        || node instanceof Type
        || node instanceof com.github.javaparser.ast.Modifier
        || node instanceof AnnotationExpr);
  }

  JavaFile file() {
    return file;
  }

  CompilationUnit unit() {
    return unit;
  }

  /** The nodes that are code, each directly before those in it. */
  List<Node> nodes() {
    return nodes;
  }

  VerifierCalls verifier() {
    return verifier;
  }

  /** What a node returns, if it is a nondet call. See {@link VerifierCalls#of}. */
  Optional<JavaNondetType> nondetType(Node node, Node statement) {
    return node instanceof MethodCallExpr call
            && call.getNameAsString().startsWith("nondet")
            && verifier.of(call, statement).exists()
        ? Optional.of(JavaNondetType.of(call.getNameAsString()))
        : Optional.empty();
  }

  Range range(Node node) {
    return new Range(first(node), text.after(node.getRange().orElseThrow().end));
  }

  /** From a node's first character to the end of one of its tokens. */
  Range range(Node node, JavaToken last) {
    return new Range(first(node), text.after(last.getRange().orElseThrow().end));
  }

  Position first(Node node) {
    return text.position(node.getRange().orElseThrow().begin);
  }

  Position last(Node node) {
    return text.position(node.getRange().orElseThrow().end);
  }

  Position position(JavaToken token) {
    return text.position(token.getRange().orElseThrow().begin);
  }
}
