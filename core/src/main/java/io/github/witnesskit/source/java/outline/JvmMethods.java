package io.github.witnesskit.source.java.outline;

import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.CompactConstructorDeclaration;
import com.github.javaparser.ast.body.ConstructorDeclaration;
import com.github.javaparser.ast.body.EnumConstantDeclaration;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.InitializerDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.type.Type;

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
    Node parent = node instanceof BodyDeclaration ? node.getParentNode().orElse(node) : node;
    boolean anonymous =
        node instanceof BodyDeclaration
            && (parent instanceof ObjectCreationExpr || parent instanceof EnumConstantDeclaration);
    if (anonymous) {
      count += 2;
    }
    return member(
        node, anonymous ? new JvmMethod(outer.className() + "$", "", "", false, count - 1) : outer);
  }

  private JvmMethod member(Node node, JvmMethod outer) {
    if (node instanceof LambdaExpr) {
      return new JvmMethod(outer.className(), outer.name(), outer.descriptor(), true, ++count);
    }
    if (!(node instanceof BodyDeclaration)) {
      return outer;
    }
    if (node instanceof TypeDeclaration<?> type) {
      String prefix = outer.className().isEmpty() ? packagePrefix : outer.className() + "$";
      String name = prefix + type.getNameAsString();
      count += 2;
      return new JvmMethod(name, "", "", false, count - 1);
    }
    if (node instanceof MethodDeclaration method) {
      return new JvmMethod(
          outer.className(), method.getNameAsString(), descriptor(method), false, ++count);
    }
    if (node instanceof ConstructorDeclaration || node instanceof CompactConstructorDeclaration) {
      return new JvmMethod(outer.className(), "<init>", "", false, ++count);
    }
    // The initialisers of a class share a method, one for the static and one for the others.
    boolean isStatic =
        node instanceof EnumConstantDeclaration
            || (node instanceof FieldDeclaration field && field.isStatic())
            || (node instanceof InitializerDeclaration block && block.isStatic());
    return isStatic
        ? new JvmMethod(outer.className(), "<clinit>", "()V", false, outer.id())
        : new JvmMethod(outer.className(), "<init>", "", false, outer.id() + 1);
  }

  /** Empty unless each type is primitive, String or an array of those: others need resolving. */
  private static String descriptor(MethodDeclaration method) {
    StringBuilder descriptor = new StringBuilder("(");
    for (Parameter parameter : method.getParameters()) {
      descriptor.append(parameter.isVarArgs() ? "[" : "").append(descriptor(parameter.getType()));
    }
    descriptor.append(')').append(descriptor(method.getType()));
    return descriptor.indexOf("?") < 0 ? descriptor.toString() : "";
  }

  private static String descriptor(Type type) {
    Type element = type.getElementType();
    String known =
        element.isPrimitiveType() || element.isVoidType()
            ? element.toDescriptor()
            : element.isClassOrInterfaceType()
                    && element.asClassOrInterfaceType().getNameAsString().equals("String")
                ? "Ljava/lang/String;"
                : "?";
    return "[".repeat(type.getArrayLevel()) + known;
  }
}
