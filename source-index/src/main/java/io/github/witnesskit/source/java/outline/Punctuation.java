package io.github.witnesskit.source.java.outline;

import com.github.javaparser.JavaToken;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.EnumConstantDeclaration;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.stmt.ExplicitConstructorInvocationStmt;
import io.github.witnesskit.source.java.syntax.Nodes;
import org.jspecify.annotations.Nullable;

/** Finds the punctuation of a node, which JavaParser's tree gives no position. */
final class Punctuation {
  private Punctuation() {}

  /** The first token with this text after a node. */
  static JavaToken after(Node node, String text) {
    JavaToken token = next(last(node));
    while (!token.getText().equals(text)) {
      token = next(token);
    }
    return token;
  }

  /** The {@code )} of a node, if that calls a method or constructor. */
  static @Nullable JavaToken closing(Node node) {
    if (node instanceof MethodCallExpr) {
      return last(node);
    }
    if (node instanceof ObjectCreationExpr creation) {
      if (Nodes.isAnonymousClass(creation)) {
        return matching(after(creation.getType(), "("));
      }
      return last(node);
    }
    if (node instanceof EnumConstantDeclaration constant) {
      JavaToken following = next(last(constant.getName()));
      return following.getText().equals("(") ? matching(following) : null;
    }
    if (!(node instanceof ExplicitConstructorInvocationStmt)) {
      return null;
    }
    JavaToken token = last(node);
    while (!token.getText().equals(")")) {
      token = token.getPreviousToken().orElseThrow();
    }
    return token;
  }

  private static JavaToken matching(JavaToken open) {
    JavaToken token = open;
    for (int depth = 1; depth > 0; ) {
      token = next(token);
      if (token.getText().equals("(")) {
        depth++;
      } else if (token.getText().equals(")")) {
        depth--;
      }
    }
    return token;
  }

  private static JavaToken next(JavaToken token) {
    JavaToken next = token.getNextToken().orElseThrow();
    while (next.getCategory().isWhitespaceOrComment()) {
      next = next.getNextToken().orElseThrow();
    }
    return next;
  }

  private static JavaToken last(Node node) {
    return node.getTokenRange().orElseThrow().getEnd();
  }
}
