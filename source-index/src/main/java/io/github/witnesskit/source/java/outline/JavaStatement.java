package io.github.witnesskit.source.java.outline;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.EnumConstantDeclaration;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.stmt.AssertStmt;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.ExplicitConstructorInvocationStmt;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.LabeledStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.ThrowStmt;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.Range;
import io.github.witnesskit.source.java.syntax.Nodes;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A statement, field or enum constant. A label stands around the statement that it names. */
public final class JavaStatement extends JavaConstruct implements Construct.Statement {
  private final Form form;
  private final @Nullable JavaStatement previous;

  JavaStatement(Origin origin, Range range, Form form, @Nullable JavaStatement previous) {
    super(origin, range);
    this.form = form;
    this.previous = previous;
  }

  /** Null if the node is no statement. */
  static @Nullable Form formOf(Node node) {
    if (node instanceof ExpressionStmt statement) {
      return statement.getExpression().isVariableDeclarationExpr()
          ? Form.DECLARATION
          : Form.EXPRESSION;
    } else if (node instanceof BlockStmt || node instanceof LabeledStmt) {
      return Form.BLOCK;
    } else if (node instanceof ReturnStmt) {
      return Form.RETURN;
    } else if (node instanceof AssertStmt) {
      return Form.ASSERT;
    } else if (node instanceof ThrowStmt) {
      return Form.THROW;
    } else if (node instanceof ExplicitConstructorInvocationStmt) {
      return Form.EXPRESSION;
    } else if (node instanceof FieldDeclaration || node instanceof EnumConstantDeclaration) {
      return Form.DECLARATION;
    } else if (Nodes.isLocalType(node)) {
      return Form.DECLARATION;
    }
    return node instanceof com.github.javaparser.ast.stmt.Statement ? Form.OTHER : null;
  }

  @Override
  public Form form() {
    return form;
  }

  @Override
  public Optional<Construct.Statement> previous() {
    return Optional.ofNullable(previous);
  }
}
