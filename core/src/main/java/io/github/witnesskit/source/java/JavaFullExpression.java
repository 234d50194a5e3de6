package io.github.witnesskit.source.java;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.VariableDeclarationExpr;
import com.github.javaparser.ast.stmt.ExplicitConstructorInvocationStmt;
import com.github.javaparser.ast.stmt.SwitchEntry;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Range;

/** An expression that is no part of another, or a call such as {@code super(1)}. */
final class JavaFullExpression extends JavaConstruct implements Construct.FullExpression {
  private final JavaStatement statement;

  JavaFullExpression(JavaOrigin origin, Range range, JavaStatement statement) {
    super(origin, range);
    this.statement = statement;
  }

  static boolean is(Node node, Node parent) {
    if (!(node instanceof Expression) || node instanceof VariableDeclarationExpr) {
      return false;
    }
    if (parent instanceof SwitchEntry entry) {
      return Binding.same(node, entry.getGuard().orElse(null));
    }
    return parent instanceof VariableDeclarator
        || (parent instanceof com.github.javaparser.ast.stmt.Statement
            && !(parent instanceof ExplicitConstructorInvocationStmt));
  }

  @Override
  public Construct.Statement statement() {
    return statement;
  }
}
