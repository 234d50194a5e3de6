package io.github.witnesskit.source.java.outline;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.ConditionalExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.nodeTypes.NodeWithBody;
import com.github.javaparser.ast.nodeTypes.NodeWithCondition;
import com.github.javaparser.ast.nodeTypes.SwitchNode;
import com.github.javaparser.ast.stmt.DoStmt;
import com.github.javaparser.ast.stmt.ForStmt;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.Range;
import io.github.witnesskit.source.java.syntax.Nodes;
import io.github.witnesskit.source.java.syntax.SyntaxTree;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes the branches and loops of a syntax tree. */
final class Branches {
  private final SyntaxTree tree;

  /** The expressions that have a {@code &&}, {@code ||} or {@code ?} in them. */
  private final Set<Node> compound = Nodes.identitySet();

  Branches(SyntaxTree tree) {
    this.tree = tree;
    for (Node node : tree.nodes()) {
      if (node instanceof ConditionalExpr || Nodes.isShortCircuit(node)) {
        Node around = node;
        while (!Nodes.isStatementOrMember(around) && compound.add(around)) {
          around = Nodes.parent(around);
        }
      }
    }
  }

  /** Adds the branch and the loop that a node is, if any. */
  void add(Node node, JavaConstruct.Origin origin, List<Construct> constructs) {
    boolean isLoop = node instanceof NodeWithBody;
    boolean isSwitch = node instanceof SwitchNode;
    boolean isBranch = isLoop || isSwitch || node instanceof NodeWithCondition;
    if (!isBranch) {
      return;
    }
    Range range = tree.range(node);
    Position anchor = range.start();
    Position keyword = anchor;
    if (node instanceof ConditionalExpr choice) {
      anchor = tree.position(Punctuation.after(choice.getCondition(), "?"));
      keyword = anchor;
    } else if (node instanceof DoStmt loop) {
      keyword = tree.position(Punctuation.after(loop.getBody(), "while"));
    }
    Expression condition = Nodes.conditionOf(node);
    constructs.add(
        new JavaBranch(
            origin,
            range,
            anchor,
            keyword,
            isSwitch,
            condition == null ? null : tree.range(condition),
            condition != null && !compound.contains(condition)));
    if (isLoop) {
      constructs.add(new JavaLoop(origin, range));
    }
  }

  /** An {@code if}, a loop's test, a {@code switch} or a conditional expression. */
  private static final class JavaBranch extends JavaConstruct implements Construct.Branch {
    private final Position anchor;
    private final Position keyword;
    private final boolean isSwitch;
    private final @Nullable Range condition;
    private final boolean isOneTest;

    JavaBranch(
        Origin origin,
        Range range,
        Position anchor,
        Position keyword,
        boolean isSwitch,
        @Nullable Range condition,
        boolean isOneTest) {
      super(origin, range);
      this.anchor = anchor;
      this.keyword = keyword;
      this.isSwitch = isSwitch;
      this.condition = condition;
      this.isOneTest = isOneTest;
    }

    @Override
    public Position anchor() {
      return anchor;
    }

    @Override
    public Position keyword() {
      return keyword;
    }

    @Override
    public boolean isSwitch() {
      return isSwitch;
    }

    @Override
    public Optional<Range> condition() {
      return Optional.ofNullable(condition);
    }

    @Override
    public boolean isOneTest() {
      return isOneTest;
    }
  }

  /** A {@code for}, for-each, {@code while} or {@code do}. */
  private static final class JavaLoop extends JavaConstruct implements Construct.Loop {
    JavaLoop(Origin origin, Range range) {
      super(origin, range);
    }

    /** Only a plain {@code for} has variables at its test that it lacks at its start. */
    @Override
    Optional<Node> viewpoint() {
      if (node().orElse(null) instanceof ForStmt loop) {
        return Optional.of(loop.getCompare().map(Node.class::cast).orElse(loop.getBody()));
      }
      return node();
    }
  }
}
