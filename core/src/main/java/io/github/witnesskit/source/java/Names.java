package io.github.witnesskit.source.java;

import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.type.ClassOrInterfaceType;
import com.github.javaparser.ast.type.Type;
import io.github.witnesskit.source.Scope.Meaning;

/** Looks a name up from a place in a syntax tree outwards, as the compiler does. */
final class Names {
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
        return space.meaning();
      }
      certain &= binding.certain();
    }
    // The start of a qualified name is no fault, and none of the other meanings.
    boolean mayBePackage =
        imports.startsPackage(name)
            || JavaTree.of(at).unit().getImports().stream()
                .anyMatch(line -> line.getNameAsString().startsWith(name + "."));
    return certain && !mayBePackage ? Meaning.UNDECLARED : Meaning.UNKNOWN;
  }

  /** What a simple name means at the start of a node. */
  Binding find(Namespace space, String name, Node at) {
    Binding found = Binding.NONE;
    for (Node inner = at; !found.exists() && inner.hasParentNode(); ) {
      Node child = inner;
      Node around = inner.getParentNode().orElseThrow();
      if (around instanceof CompilationUnit unit) {
        found = found.or(() -> imports.find(unit, space, name));
      } else {
        if (child instanceof BodyDeclaration && !(around instanceof Statement)) {
          found = found.or(() -> members.find(Binding.of(around), space, name));
        }
        // The left side of an operator gets no names from it, and can be thousands of levels deep.
        if (!(around instanceof BinaryExpr binary && Binding.same(child, binary.getLeft()))) {
          found = found.or(() -> Locals.find(around, space, name, at));
        }
      }
      inner = around;
    }
    return found;
  }

  /** The class or interface that a type names where it is written. */
  Binding type(Type type) {
    return type instanceof ClassOrInterfaceType named
        ? type(named.getNameWithScope(), type)
        : Binding.UNKNOWN;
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

  /** The type after a {@code new}. That of {@code outer.new Inner()} depends on an expression. */
  Binding created(ObjectCreationExpr creation) {
    return creation.hasScope() ? Binding.UNKNOWN : type(creation.getType());
  }
}
