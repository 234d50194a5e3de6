package io.github.witnesskit.source.java;

import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.ImportDeclaration;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.ClassOrInterfaceDeclaration;
import com.github.javaparser.ast.body.EnumConstantDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.type.ClassOrInterfaceType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells the calls of SV-COMP's Verifier in one file from those that only look like them. */
final class VerifierCalls {
  static final String PACKAGE = "org.sosy_lab.sv_benchmarks";
  private static final String VERIFIER = PACKAGE + ".Verifier";

  private final JavaTree tree;
  private final Set<String> staticImports = new HashSet<>();
  private final IdentityHashMap<Node, Set<String>> memberNames = new IdentityHashMap<>();
  private @Nullable Map<String, Node> classes;
  private boolean otherVerifierImported;

  VerifierCalls(JavaTree tree) {
    this.tree = tree;
    for (ImportDeclaration imported : tree.unit().getImports()) {
      String name = imported.getNameAsString();
      if (imported.isStatic()) {
        staticImports.add(imported.isAsterisk() ? name + ".*" : name);
      } else if (!imported.isAsterisk() && name.endsWith(".Verifier") && !name.equals(VERIFIER)) {
        otherVerifierImported = true;
      }
    }
  }

  boolean isVerifiers(MethodCallExpr call) {
    String method = call.getNameAsString();
    if (!method.startsWith("nondet") && !method.equals("assume")) {
      return false;
    }
    if (call.getScope().isEmpty()) {
      return isStaticallyImported(method) && !isShadowed(method + "()", call);
    }
    // A static method can be called through an instance too.
    Expression receiver = call.getScope().get();
    String scope =
        receiver instanceof ObjectCreationExpr creation
            ? creation.getType().getNameWithScope()
            : dottedName(receiver);
    if (!scope.equals("Verifier")
        && !scope.equals(VERIFIER)
        && tree.variables().is(receiver, JavaVariables.Trait.VERIFIER)) {
      scope = "Verifier";
    }
    return scope.equals(VERIFIER)
        || (scope.equals("Verifier") && !otherVerifierImported && !isShadowed("Verifier", call));
  }

  /** A name of up to four parts, such as {@code a.b.C}, or an empty string for anything else. */
  static String dottedName(Node expression) {
    String rest = "";
    Node scope = expression;
    for (int parts = 1; parts < 4 && scope instanceof FieldAccessExpr access; parts++) {
      rest = "." + access.getNameAsString() + rest;
      scope = access.getScope();
    }
    return scope instanceof NameExpr name ? name.getNameAsString() + rest : "";
  }

  /** An import by name hides what a wildcard imports. */
  private boolean isStaticallyImported(String method) {
    return staticImports.contains(VERIFIER + "." + method)
        || (staticImports.contains(VERIFIER + ".*")
            && staticImports.stream().noneMatch(name -> name.endsWith("." + method)));
  }

  private boolean isShadowed(String member, Node use) {
    for (Node node = use; node != null; node = node.getParentNode().orElse(null)) {
      boolean hasMembers =
          node instanceof CompilationUnit
              || node instanceof TypeDeclaration
              || node instanceof ObjectCreationExpr
              || node instanceof EnumConstantDeclaration;
      if (hasMembers && membersOf(node).contains(member)) {
        return true;
      }
    }
    return false;
  }

  /** Its types, and its methods with "()", with those that it inherits within this file. */
  private Set<String> membersOf(Node type) {
    Set<String> names = memberNames.get(type);
    if (names == null) {
      names = new HashSet<>();
      memberNames.put(type, names);
      for (Node child : type.getChildNodes()) {
        if (child instanceof MethodDeclaration method) {
          names.add(method.getNameAsString() + "()");
        } else if (child instanceof TypeDeclaration<?> member) {
          names.add(member.getNameAsString());
        } else if (child instanceof ClassOrInterfaceType parent
            && type instanceof TypeDeclaration) {
          Node declared = classes().get(parent.getNameAsString());
          names.addAll(declared == null ? Set.of() : Set.copyOf(membersOf(declared)));
        }
      }
    }
    return names;
  }

  private Map<String, Node> classes() {
    if (classes == null) {
      Map<String, Node> all = new HashMap<>();
      tree.unit()
          .findAll(ClassOrInterfaceDeclaration.class)
          .forEach(type -> all.putIfAbsent(type.getNameAsString(), type));
      classes = all;
    }
    return classes;
  }
}
