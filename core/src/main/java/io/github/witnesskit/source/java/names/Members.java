package io.github.witnesskit.source.java.names;

import com.github.javaparser.ast.DataKey;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.ClassOrInterfaceDeclaration;
import com.github.javaparser.ast.body.EnumConstantDeclaration;
import com.github.javaparser.ast.body.EnumDeclaration;
import com.github.javaparser.ast.body.FieldDeclaration;
import com.github.javaparser.ast.body.MethodDeclaration;
import com.github.javaparser.ast.body.Parameter;
import com.github.javaparser.ast.body.RecordDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.body.VariableDeclarator;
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

  Binding find(Binding type, Namespace space, String name) {
    Node node = type.node();
    Class<?> jdk = type.jdk();
    if (node == null && jdk == null) {
      return Binding.UNKNOWN;
    }
    Binding own = Binding.NONE;
    if (jdk != null) {
      own = inJdk(type, jdk, space, name);
    } else if (node != null && !declared(node, space, name).isEmpty()) {
      own = Binding.of(declared(node, space, name).get(0));
    }
    return own.or(() -> inherited(type, space, name)).certainIf(type.certain());
  }

  /** The nearest member of a supertype. Superclasses come before interfaces. */
  Binding inherited(Binding type, Namespace space, String name) {
    Deque<Binding> pending = new ArrayDeque<>(supertypes(type));
    Set<Object> seen = Nodes.identitySet();
    boolean certain = true;
    while (!pending.isEmpty()) {
      Binding parent = pending.pop();
      Node node = parent.node();
      Class<?> jdk = parent.jdk();
      certain &= parent.isResolved();
      if (!seen.add(node != null ? node : jdk)) {
        continue;
      }
      List<Node> own = node == null ? List.of() : declared(node, space, name);
      Binding found = jdk == null ? Binding.NONE : inJdk(parent, jdk, space, name);
      for (Node member : own) {
        found = found.or(() -> isInherited(member, type) ? Binding.of(member) : Binding.NONE);
      }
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

  private static Binding inJdk(Binding type, Class<?> jdk, Namespace space, String name) {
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
      Class<?> implied = type instanceof RecordDeclaration ? Record.class : Object.class;
      found.add(Binding.of(type instanceof EnumDeclaration ? Enum.class : implied));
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
    Node declaration = member instanceof VariableDeclarator ? Nodes.parent(member) : member;
    if (!(declaration instanceof NodeWithAccessModifiers<?> access)) {
      return true;
    }
    if (Nodes.parent(declaration) instanceof ClassOrInterfaceDeclaration owner
        && owner.isInterface()) {
      return !access.isPrivate() && !(member instanceof MethodDeclaration m && m.isStatic());
    }
    Node child = heir.node();
    return access.isPublic()
        || access.isProtected()
        || (!access.isPrivate() && child != null && packageOf(child).equals(packageOf(member)));
  }

  private static String packageOf(Node node) {
    return SyntaxTree.of(node).packageName();
  }
}
