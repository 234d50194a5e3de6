package io.github.witnesskit.source;

import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.ImportDeclaration;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.body.ClassOrInterfaceDeclaration;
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
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Follows the classes, methods and lambdas of a file as its tree is walked from the top. */
final class JavaScopes {
  private final String packagePrefix;
  private final List<ImportDeclaration> imports;
  private final Map<String, List<String>> superclasses = new HashMap<>();
  private int count;

  JavaScopes(CompilationUnit unit) {
    packagePrefix = unit.getPackageDeclaration().map(p -> p.getNameAsString() + ".").orElse("");
    imports = unit.getImports();
  }

  static JavaScope outermost() {
    return new JavaScope("", "", "", false, 0);
  }

  /** For each class seen so far, the binary names that its {@code extends} may mean. */
  Map<String, List<String>> superclasses() {
    return superclasses;
  }

  /** The scope of a node's children. */
  JavaScope inside(Node node, JavaScope outer) {
    if (node instanceof ObjectCreationExpr creation
        && creation.getAnonymousClassBody().isPresent()) {
      // All anonymous classes of a class have one name here, so it has a superclass if they agree.
      String name = outer.className() + "$";
      superclasses.merge(
          name,
          meanings(creation.getType().getNameWithScope(), name),
          (a, b) -> a.equals(b) ? a : List.of());
    }
    Node parent = node instanceof BodyDeclaration ? node.getParentNode().orElse(node) : node;
    boolean anonymous =
        node instanceof BodyDeclaration
            && (parent instanceof ObjectCreationExpr || parent instanceof EnumConstantDeclaration);
    if (anonymous) {
      count += 2;
    }
    return member(
        node, anonymous ? new JavaScope(outer.className() + "$", "", "", false, count - 1) : outer);
  }

  private JavaScope member(Node node, JavaScope outer) {
    if (node instanceof LambdaExpr) {
      return new JavaScope(outer.className(), outer.method(), outer.descriptor(), true, ++count);
    }
    if (!(node instanceof BodyDeclaration)) {
      return outer;
    }
    if (node instanceof TypeDeclaration<?> type) {
      String prefix = outer.className().isEmpty() ? packagePrefix : outer.className() + "$";
      String name = prefix + type.getNameAsString();
      superclasses.put(
          name,
          type instanceof ClassOrInterfaceDeclaration declared
                  && declared.getExtendedTypes().isNonEmpty()
              ? meanings(declared.getExtendedTypes(0).getNameWithScope(), name)
              : List.of());
      count += 2;
      return new JavaScope(name, "", "", false, count - 1);
    }
    if (node instanceof MethodDeclaration method) {
      return new JavaScope(
          outer.className(), method.getNameAsString(), descriptor(method), false, ++count);
    }
    if (node instanceof ConstructorDeclaration || node instanceof CompactConstructorDeclaration) {
      return new JavaScope(outer.className(), "<init>", "", false, ++count);
    }
    // The initialisers of a class share a method, one for the static and one for the others.
    boolean isStatic =
        node instanceof EnumConstantDeclaration
            || (node instanceof FieldDeclaration field && field.isStatic())
            || (node instanceof InitializerDeclaration block && block.isStatic());
    return isStatic
        ? new JavaScope(outer.className(), "<clinit>", "()V", false, outer.id())
        : new JavaScope(outer.className(), "<init>", "", false, outer.id() + 1);
  }

  /** The classes that a type's name may mean inside a class, in the order of Java's look-up. */
  private List<String> meanings(String spelled, String user) {
    String nested = spelled.replace('.', '$');
    List<String> names = new ArrayList<>();
    for (int end = user.lastIndexOf('$'); end > 0; end = user.lastIndexOf('$', end - 1)) {
      names.add(user.substring(0, end + 1) + nested);
    }
    List<String> onDemand = new ArrayList<>(List.of(packagePrefix + nested));
    for (ImportDeclaration imported : imports) {
      String name = imported.getNameAsString();
      if (imported.isAsterisk()) {
        onDemand.add(name + "." + nested);
      } else if (name.endsWith("." + spelled)) {
        names.add(name);
      }
    }
    names.addAll(onDemand);
    names.addAll(List.of("java.lang." + nested, spelled));
    return names;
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
