package io.github.witnesskit.source.java.names;

import com.github.javaparser.ast.DataKey;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.EnumConstantDeclaration;
import com.github.javaparser.ast.body.EnumDeclaration;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.RecordDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.expr.ObjectCreationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithExtends;
import com.github.javaparser.ast.nodeTypes.NodeWithImplements;
import com.github.javaparser.ast.nodeTypes.NodeWithSimpleName;
import com.github.javaparser.ast.nodeTypes.modifiers.NodeWithAccessModifiers;
import io.github.witnesskit.source.java.syntax.Nodes;
import io.github.witnesskit.source.java.syntax.SyntaxTree;
import io.github.witnesskit.source.java.syntax.Verifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the fields, methods and member types that a class declares or inherits. */
final class Members {
  private static final DataKey<Map<String, List<Node>>> DECLARED = new DataKey<>() {};
  private static final DataKey<List<Binding>> SUPERTYPES = new DataKey<>() {};

  /** How many {@code extends} clauses may wait for each other before the answer is unknown. */
  private static final int MAX_DEPTH = 50;

  private final Names names;
  private int depth;

  Members(Names names) {
    this.names = names;
  }

  /** The member that a class declares, or else inherits. */
  Binding find(Binding type, Namespace space, String name) {
    if (type.identity() == null) {
      return Binding.UNKNOWN;
    }
    List<Node> members = declaredInTask(type, space, name);
    Binding own = members.isEmpty() ? declaredInJdk(type, space, name) : Binding.of(members.get(0));
    return own.or(() -> inherited(type, space, name)).certainIf(type.certain());
  }

  /** The nearest member of a supertype. Superclasses come before interfaces. */
  Binding inherited(Binding type, Namespace space, String name) {
    Deque<Binding> pending = new ArrayDeque<>(supertypes(type));
    Set<Object> seen = Nodes.identitySet();
    boolean certain = true;
    while (!pending.isEmpty()) {
      Binding parent = pending.pop();

      certain &= parent.isResolved();
      if (!seen.add(parent.identity())) {
        continue;
      }
      List<Node> own = declaredInTask(parent, space, name);
      for (Node member : own) {
        if (isInherited(member, type)) {
          return Binding.of(member).certainIf(certain);
        }
      }
      Binding found = declaredInJdk(parent, space, name);
      if (found.exists()) {
        return found.certainIf(certain);
      }
      // Even a private field or class hides those of its name further up.
      if (own.isEmpty() || space == Namespace.METHOD) {
        List<Binding> above = supertypes(parent);
        for (int i = above.size() - 1; i >= 0; i--) {
          pending.push(above.get(i));
        }
      }
    }
    return Binding.NONE.certainIf(certain);
  }

  static List<Node> declaredInTask(Binding type, Namespace space, String name) {
    Node node = type.node();
    return node == null ? List.of() : declared(node, space, name);
  }

  private static Binding declaredInJdk(Binding type, Namespace space, String name) {
    Class<?> jdk = type.jdk();
    if (jdk == null) {
      return Binding.NONE;
    }
    if (!type.isVerifier()) {
      return Jdk.member(jdk, space, name);
    }
    if (space != Namespace.METHOD) {
      return Binding.NONE;
    }
    return Verifier.declares(name) ? Binding.VERIFIER : Binding.UNKNOWN;
  }

  /** The superclass, and then the interfaces. */
  List<Binding> supertypes(Binding type) {
    Node node = type.node();
    if (node == null) {
      Class<?> jdk = type.jdk();
      return jdk == null ? List.of() : Jdk.supertypes(jdk);
    }
    if (!node.containsData(SUPERTYPES)) {
      // This is what a class sees that depends on itself.
      node.setData(SUPERTYPES, List.of(Binding.UNKNOWN));
      if (depth < MAX_DEPTH) {
        depth++;
        node.setData(SUPERTYPES, resolveSupertypes(node));
        depth--;
      }
    }
    return node.getData(SUPERTYPES);
  }

  private List<Binding> resolveSupertypes(Node type) {
    if (type instanceof EnumConstantDeclaration) {
      return List.of(Binding.of(Nodes.parent(type)));
    }
    if (type instanceof ObjectCreationExpr creation) {
      return List.of(names.created(creation), Binding.of(Object.class));
    }
    List<Binding> found = new ArrayList<>();
    if (type instanceof NodeWithExtends<?> child) {
      child.getExtendedTypes().forEach(parent -> found.add(names.type(parent)));
    }
    if (found.isEmpty()) {
      found.add(Binding.of(impliedSuperclass(type)));
    }
    if (type instanceof NodeWithImplements<?> child) {
      child.getImplementedTypes().forEach(parent -> found.add(names.type(parent)));
    }
    return found;
  }

  /** What a class of the task declares itself under a name. Only methods can be several. */
  static List<Node> declared(Node type, Namespace space, String name) {
    return Nodes.cached(type, DECLARED, Members::table).getOrDefault(space.key(name), List.of());
  }

  private static Map<String, List<Node>> table(Node type) {
    Map<String, List<Node>> table = new HashMap<>();
    for (Node child : type.getChildNodes()) {
      if (child instanceof FieldDeclaration field) {
        field.getVariables().forEach(variable -> add(table, Namespace.VARIABLE, variable));
      } else if (child instanceof EnumConstantDeclaration || child instanceof Parameter) {
        add(table, Namespace.VARIABLE, child);
      } else if (child instanceof MethodDeclaration) {
        add(table, Namespace.METHOD, child);
      } else if (child instanceof TypeDeclaration) {
        add(table, Namespace.TYPE, child);
      }
    }
    // The compiler adds a record's accessors, and two methods to an enum.
    if (type instanceof RecordDeclaration record) {
      record.getParameters().forEach(component -> add(table, Namespace.METHOD, component));
    } else if (type instanceof EnumDeclaration) {
      table.putIfAbsent(Namespace.METHOD.key("values"), List.of(type));
    }
    return table;
  }

  private static void add(Map<String, List<Node>> table, Namespace space, Node member) {
    String name = ((NodeWithSimpleName<?>) member).getNameAsString();
    table.computeIfAbsent(space.key(name), key -> new ArrayList<>(1)).add(member);
  }

  private static boolean isInherited(Node member, Binding heir) {
    Node declaration = Nodes.declarationOf(member);
    if (!(declaration instanceof NodeWithAccessModifiers<?> access)) {
      return true;
    }
    if (Nodes.isInterface(Nodes.parent(declaration))) {
      boolean isStaticMethod = member instanceof MethodDeclaration method && method.isStatic();
      return !access.isPrivate() && !isStaticMethod;
    }
    if (access.isPublic() || access.isProtected()) {
      return true;
    }
    if (access.isPrivate()) {
      return false;
    }
    Node child = heir.node();
    return child != null && packageOf(child).equals(packageOf(member));
  }

  private static Class<?> impliedSuperclass(Node type) {
    if (type instanceof EnumDeclaration) {
      return Enum.class;
    }
    if (type instanceof RecordDeclaration) {
      return Record.class;
    }
    return Object.class;
  }

  private static String packageOf(Node node) {
    return SyntaxTree.of(node).packageName();
  }
}
