package io.github.witnesskit.source.java;

import com.github.javaparser.ast.ImportDeclaration;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithExtends;
import com.github.javaparser.ast.nodeTypes.NodeWithImplements;
import com.github.javaparser.ast.nodeTypes.NodeWithSimpleName;
import com.github.javaparser.ast.nodeTypes.NodeWithTypeParameters;
import com.github.javaparser.ast.type.TypeParameter;

/** Tells the calls of SV-COMP's Verifier in one file from those that only look like them. */
final class VerifierCalls {
  static final String PACKAGE = "org.sosy_lab.sv_benchmarks";
  private static final String NAME = "Verifier";
  static final String CLASS = PACKAGE + "." + NAME;

  /**
   * Verifier and its methods. It need not be among the task's files, so this class stands for it.
   */
  static final Binding BINDING = Binding.of(VerifierCalls.class);

  private final JavaTree tree;

  /** Whether the file declares a variable or a type called Verifier. */
  private final boolean declaresName;

  /** Whether it imports Verifier by name, and nothing in it can hide that. */
  private final boolean plain;

  VerifierCalls(JavaTree tree) {
    this.tree = tree;
    boolean declares = false;
    boolean inherits = false;
    for (Node node : tree.nodes()) {
      declares |= declaresName(node);
      inherits |=
          (node instanceof NodeWithExtends<?> child && child.getExtendedTypes().isNonEmpty())
              || (node instanceof NodeWithImplements<?> heir
                  && heir.getImplementedTypes().isNonEmpty())
              || (node instanceof ObjectCreationExpr creation
                  && creation.getAnonymousClassBody().isPresent());
    }
    boolean imported = false;
    for (ImportDeclaration line : tree.unit().getImports()) {
      imported |= !line.isAsterisk() && line.getNameAsString().equals(CLASS);
      inherits |= line.isStatic();
    }
    declaresName = declares;
    plain = imported && !inherits && !declares;
  }

  /** Whether Verifier may have a method of this name. */
  static boolean declares(String method) {
    return method.startsWith("nondet") || method.equals("assume");
  }

  /**
   * Exists if a call is Verifier's. It is not certain if a class outside the task may hide that.
   *
   * @param statement the call, or the statement around it, from which names are found sooner
   */
  Binding of(MethodCallExpr call, Node statement) {
    if (!declares(call.getNameAsString())) {
      return Binding.NONE;
    }
    Expression receiver = call.getScope().orElse(null);
    boolean byName =
        receiver instanceof NameExpr name && name.getNameAsString().equals(NAME) && !declaresName;
    if (byName && plain) {
      return BINDING;
    }
    JavaResolver resolver = tree.file().task().resolver();
    synchronized (resolver) {
      Names names = resolver.names();
      Binding found;
      if (receiver == null) {
        found = names.find(Namespace.METHOD, call.getNameAsString(), statement);
      } else if (byName && !names.find(Namespace.VARIABLE, NAME, statement).exists()) {
        Binding type = names.find(Namespace.TYPE, NAME, statement);
        found = !type.exists() || isVerifier(type) ? BINDING : type;
      } else {
        found = resolver.types().receiver(receiver);
      }
      return isVerifier(found) ? found : Binding.NONE;
    }
  }

  static boolean isVerifier(Binding binding) {
    return VerifierCalls.class.equals(binding.jdk());
  }

  private static boolean declaresName(Node node) {
    if (node instanceof NodeWithTypeParameters<?> generic) {
      for (TypeParameter parameter : generic.getTypeParameters()) {
        if (parameter.getNameAsString().equals(NAME)) {
          return true;
        }
      }
    }
    return !(node instanceof NameExpr || node instanceof FieldAccessExpr)
        && node instanceof NodeWithSimpleName<?> named
        && named.getNameAsString().equals(NAME);
  }
}
