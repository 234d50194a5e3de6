package io.github.witnesskit.source.java.names;

import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.AnnotationDeclaration;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.expr.TypeExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithSimpleName;
import com.github.javaparser.ast.type.ArrayType;
import com.github.javaparser.ast.type.ClassOrInterfaceType;
import com.github.javaparser.ast.type.Type;
import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.java.syntax.JavaFiles;
import io.github.witnesskit.source.java.syntax.Nodes;
import io.github.witnesskit.source.java.syntax.SyntaxTree;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Looks a name up from a place in a syntax tree outwards, as the compiler does. */
public final class Names {
  /** How many dots the name of a class may have. */
  private static final int MAX_PARTS = 16;

  private final Members members = new Members(this);
  private final Imports imports;

  Names(JavaFiles files) {
    imports = new Imports(files, members);
  }

  Members members() {
    return members;
  }

  Meaning meaningOf(String name, Node at) {
    boolean certain = true;
    for (Namespace space : Namespace.values()) {
      Binding binding = find(space, name, at);
      if (binding.exists()) {
        // A variable from outside the task would take the place of a type or method.
        return certain ? space.meaning() : Meaning.UNKNOWN;
      }
      certain &= binding.certain();
    }
    if (!certain || mayStartPackage(name, at)) {
      return Meaning.UNKNOWN;
    }
    return Meaning.UNDECLARED;
  }

  /** The {@code java} of {@code java.util.List} is no fault, and has none of the other meanings. */
  private boolean mayStartPackage(String name, Node at) {
    if (imports.startsPackage(name)) {
      return true;
    }
    return SyntaxTree.of(at).unit().getImports().stream()
        .anyMatch(line -> line.getNameAsString().startsWith(name + "."));
  }

  /** What a simple name means at the start of a node. */
  Binding find(Namespace space, String name, Node at) {
    Binding found = Binding.NONE;
    for (Node inner = at; !found.exists() && inner.hasParentNode(); ) {
      Node child = inner;
      Node around = Nodes.parent(inner);
      if (around instanceof CompilationUnit unit) {
        found = found.or(() -> imports.find(unit, space, name));
      } else {
        if (Nodes.isMemberOf(child, around)) {
          found = found.or(() -> members.find(Binding.of(around), space, name));
        }
        // The left side of an operator gets no names from it, and can be thousands of levels deep.
        boolean isLeftOperand =
            around instanceof BinaryExpr binary && Nodes.same(child, binary.getLeft());
        if (!isLeftOperand) {
          found = found.or(() -> Locals.find(around, space, name, at));
        }
      }
      inner = around;
    }
    return found;
  }

  /** The class or interface that a type names where it is written. */
  public Binding type(Type type) {
    if (type instanceof ClassOrInterfaceType named) {
      return type(named.getNameWithScope(), type);
    }
    return Binding.UNKNOWN;
  }

  /** The type that a simple or qualified name means at a node. */
  Binding type(String name, Node at) {
    String[] parts = name.split("\\.", -1);
    Binding type = find(Namespace.TYPE, parts[0], at);
    if (!type.exists()) {
      return imports.qualified(name);
    }
    for (int i = 1; i < parts.length; i++) {
      type = members.find(type, Namespace.TYPE, parts[i]);
    }
    return type;
  }

  /** The class that an expression names, if it is a name and no variable's. */
  public Binding asType(Expression expression) {
    Deque<String> parts = new ArrayDeque<>();
    Node first = expression instanceof TypeExpr type ? type.getType() : expression;
    if (first instanceof ArrayType) {
      return Binding.of(Object[].class);
    }
    // The parser takes the name before "::" for a type's, even if it is a variable's.
    while (parts.size() < MAX_PARTS) {
      Node qualifier = qualifierOf(first);
      if (qualifier == null) {
        break;
      }
      parts.push(((NodeWithSimpleName<?>) first).getNameAsString());
      first = qualifier;
    }
    if (!(first instanceof NameExpr || first instanceof ClassOrInterfaceType)) {
      return Binding.NONE;
    }
    String name = ((NodeWithSimpleName<?>) first).getNameAsString();
    Binding variable = find(Namespace.VARIABLE, name, expression);
    if (variable.exists()) {
      return Binding.NONE;
    }
    Binding type = find(Namespace.TYPE, name, expression);
    for (String part : parts) {
      if (!type.exists()) {
        name += "." + part;
        type = imports.qualified(name);
      } else if (members.find(type, Namespace.VARIABLE, part).exists()) {
        return Binding.NONE;
      } else {
        type = members.find(type, Namespace.TYPE, part);
        if (!type.exists()) {
          break;
        }
      }
    }
    return type.certainIf(variable.certain());
  }

  /** The {@code a.b} of {@code a.b.c}. */
  private static @Nullable Node qualifierOf(Node name) {
    if (name instanceof FieldAccessExpr access) {
      return access.getScope();
    }
    if (name instanceof ClassOrInterfaceType type) {
      return type.getScope().orElse(null);
    }
    return null;
  }

  /** Whether a type is the word {@code var}, and no class has that name. */
  boolean isInferred(Type type) {
    if (!(type instanceof ClassOrInterfaceType named)) {
      return false;
    }
    return named.getNameWithScope().equals("var") && !type(type).exists();
  }

  /** Whether a variable is an instance's field, and a node is code of a static method. */
  static boolean lacksInstanceFor(Node variable, Node at) {
    if (!(variable.getParentNode().orElse(null) instanceof FieldDeclaration field)
        || field.isStatic()) {
      return false;
    }
    Node owner = Nodes.classAround(field);
    if (owner instanceof AnnotationDeclaration || Nodes.isInterface(owner)) {
      // Their fields are static without the word.
      return false;
    }
    return Nodes.memberAround(at) instanceof MethodDeclaration method && method.isStatic();
  }

  /** The type after a {@code new}. That of {@code outer.new Inner()} depends on an expression. */
  Binding created(ObjectCreationExpr creation) {
    return creation.hasScope() ? Binding.UNKNOWN : type(creation.getType());
  }
}
