package io.github.witnesskit.source.java.outline;

import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.CompactConstructorDeclaration;
import com.github.javaparser.ast.body.ConstructorDeclaration;
import com.github.javaparser.ast.body.EnumConstantDeclaration;
import com.github.javaparser.ast.body.InitializerDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.type.ClassOrInterfaceType;
import com.github.javaparser.ast.type.Type;
import io.github.witnesskit.source.java.syntax.Nodes;
import org.jspecify.annotations.Nullable;

/** Follows the classes, methods and lambdas of a file as its tree is walked from the top. */
final class JvmMethods {
  private final String packagePrefix;
  private int count;

  JvmMethods(CompilationUnit unit) {
    packagePrefix = unit.getPackageDeclaration().map(p -> p.getNameAsString() + ".").orElse("");
  }

  static JvmMethod outermost() {
    return new JvmMethod("", "", "", false, 0);
  }

  /** The method that a node and its children belong to. */
  JvmMethod inside(Node node, JvmMethod outer) {
    if (node instanceof LambdaExpr) {
      return new JvmMethod(outer.className(), outer.name(), outer.descriptor(), true, ++count);
    }
    if (!(node instanceof BodyDeclaration)) {
      return outer;
    }
    Node parent = Nodes.parent(node);
    // The members of "new A() { ... }", and of the enum constant "A { ... }".
    boolean isOfAnonymousClass =
        parent instanceof ObjectCreationExpr || parent instanceof EnumConstantDeclaration;
    if (isOfAnonymousClass) {
      return member(node, startClass(outer.className() + "$"));
    }
    return member(node, outer);
  }

  /** A class takes two ids: one for its static initialisers, and the next for the others. */
  private JvmMethod startClass(String name) {
    count += 2;
    return new JvmMethod(name, "", "", false, count - 1);
  }

  private JvmMethod member(Node node, JvmMethod outer) {
    String className = outer.className();
    if (node instanceof TypeDeclaration<?> type) {
      String prefix = className.isEmpty() ? packagePrefix : className + "$";
      return startClass(prefix + type.getNameAsString());
    }
    if (node instanceof MethodDeclaration method) {
      return new JvmMethod(className, method.getNameAsString(), descriptor(method), false, ++count);
    }
    if (node instanceof ConstructorDeclaration || node instanceof CompactConstructorDeclaration) {
      return new JvmMethod(className, "<init>", "", false, ++count);
    }
    boolean isStaticBlock = node instanceof InitializerDeclaration block && block.isStatic();
    if (isStaticBlock || Nodes.isStaticField(node)) {
      return new JvmMethod(className, "<clinit>", "()V", false, outer.id());
    }
    return new JvmMethod(className, "<init>", "", false, outer.id() + 1);
  }

  /** Empty unless each type is primitive, String or an array of those: others need resolving. */
  private static String descriptor(MethodDeclaration method) {
    StringBuilder descriptor = new StringBuilder("(");
    for (Parameter parameter : method.getParameters()) {
      String type = descriptor(parameter.getType());
      if (type == null) {
        return "";
      }
      if (parameter.isVarArgs()) {
        descriptor.append('[');
      }
      descriptor.append(type);
    }
    String result = descriptor(method.getType());
    return result == null ? "" : descriptor + ")" + result;
  }

  private static @Nullable String descriptor(Type type) {
    String dimensions = "[".repeat(type.getArrayLevel());
    Type element = type.getElementType();
    if (element.isPrimitiveType() || element.isVoidType()) {
      return dimensions + element.toDescriptor();
    }
    if (element instanceof ClassOrInterfaceType named && named.getNameAsString().equals("String")) {
      return dimensions + "Ljava/lang/String;";
    }
    return null;
  }
}
