package io.github.witnesskit.source.java.syntax;

import com.github.javaparser.JavaToken;
import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.DataKey;
import com.github.javaparser.ast.Node;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.Range;
import io.github.witnesskit.source.SourceFile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * JavaParser's tree of one file. Its nodes are numbered, the same in each parse, so that a
 * construct can name its node without keeping the tree in memory.
 */
public final class SyntaxTree {
  private static final DataKey<SyntaxTree> OWNER = new DataKey<>() {};

  private final SourceFile source;
  private final String packageName;
  private final CompilationUnit unit;
  private final Unescaped text;
  private final List<Node> nodes = new ArrayList<>();
  private final Verifier verifier;

  SyntaxTree(SourceFile source, String packageName, CompilationUnit unit, Unescaped text) {
    this.source = source;
    this.packageName = packageName;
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
        if (Nodes.isCode(children.get(i))) {
          pending.push(children.get(i));
        }
      }
    }
    verifier = new Verifier(unit, nodes);
  }

  /** The tree that a node is part of. */
  public static SyntaxTree of(Node node) {
    return node.findRootNode().getData(OWNER);
  }

  public SourceFile source() {
    return source;
  }

  /** Empty for the default package. */
  public String packageName() {
    return packageName;
  }

  public CompilationUnit unit() {
    return unit;
  }

  /** The nodes that are code, each directly before those in it. */
  public List<Node> nodes() {
    return nodes;
  }

  public Verifier verifier() {
    return verifier;
  }

  public Range range(Node node) {
    return new Range(first(node), text.after(node.getRange().orElseThrow().end));
  }

  /** From a node's first character to the end of one of its tokens. */
  public Range range(Node node, JavaToken last) {
    return new Range(first(node), text.after(last.getRange().orElseThrow().end));
  }

  public Position first(Node node) {
    return text.position(node.getRange().orElseThrow().begin);
  }

  public Position last(Node node) {
    return text.position(node.getRange().orElseThrow().end);
  }

  public Position position(JavaToken token) {
    return text.position(token.getRange().orElseThrow().begin);
  }

  /** Whether a line is the first or last of a node, or lies between them. */
  public boolean spans(Node node, int line) {
    return first(node).line() <= line && line <= last(node).line();
  }
}
