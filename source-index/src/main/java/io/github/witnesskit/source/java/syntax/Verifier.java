package io.github.witnesskit.source.java.syntax;

import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.ImportDeclaration;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithExtends;
import com.github.javaparser.ast.nodeTypes.NodeWithImplements;
import com.github.javaparser.ast.nodeTypes.NodeWithSimpleName;
import com.github.javaparser.ast.nodeTypes.NodeWithTypeParameters;
import com.github.javaparser.ast.type.TypeParameter;
import java.util.List;

/** SV-COMP's class Verifier, and what the syntax of one file tells about the use of its name. */
public final class Verifier {
  public static final String PACKAGE = "org.sosy_lab.sv_benchmarks";
  public static final String NAME = "Verifier";
  public static final String CLASS = PACKAGE + "." + NAME;

  /** Whether the file declares a variable or a type called Verifier. */
  private final boolean declaresName;

  /** Whether it imports Verifier by name, and nothing in it can hide that. */
  private final boolean plain;

  Verifier(CompilationUnit unit, List<Node> nodes) {
    boolean declares = false;
    boolean mayBeHidden = false;
    for (Node node : nodes) {
      declares |= declaresName(node);
      mayBeHidden |= inherits(node);
    }
    boolean imported = false;
    for (ImportDeclaration line : unit.getImports()) {
      imported |= !line.isAsterisk() && line.getNameAsString().equals(CLASS);
      mayBeHidden |= line.isStatic();
    }
    declaresName = declares;
    plain = imported && !mayBeHidden;
  }

  /** Whether Verifier may have a method of this name. */
  public static boolean declares(String method) {
    return isNondet(method) || method.equals("assume");
  }

  /** Whether a method of Verifier that has this name returns an input. */
  public static boolean isNondet(String method) {
    return method.startsWith("nondet");
  }

  /** Whether a call reads {@code Verifier.f()}, and the file itself declares no such name. */
  public boolean isNamedBy(MethodCallExpr call) {
    if (!(call.getScope().orElse(null) instanceof NameExpr receiver)) {
      return false;
    }
    return receiver.getNameAsString().equals(NAME) && !declaresName;
  }

  /** Whether a call's receiver is Verifier, and it takes no look-up to know that. */
  public boolean isPlainReceiverOf(MethodCallExpr call) {
    return plain && isNamedBy(call);
  }

  /** A supertype may bring a field or a class called Verifier. */
  private static boolean inherits(Node node) {
    if (node instanceof NodeWithExtends<?> child && child.getExtendedTypes().isNonEmpty()) {
      return true;
    }
    if (node instanceof NodeWithImplements<?> child) {
      return child.getImplementedTypes().isNonEmpty();
    }
    return Nodes.isAnonymousClass(node);
  }

  private static boolean declaresName(Node node) {
    if (Nodes.isName(node)) {
      return false;
    }
    if (node instanceof NodeWithTypeParameters<?> generic) {
      for (TypeParameter parameter : generic.getTypeParameters()) {
        if (parameter.getNameAsString().equals(NAME)) {
          return true;
        }
      }
    }
    return node instanceof NodeWithSimpleName<?> named && named.getNameAsString().equals(NAME);
  }
}
