package io.github.witnesskit.source.java.names;

import com.github.javaparser.ast.DataKey;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.RecordDeclaration;
import com.github.javaparser.ast.body.TypeDeclaration;
import com.github.javaparser.ast.expr.VariableDeclarationExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithParameters;
import com.github.javaparser.ast.nodeTypes.NodeWithSimpleName;
import com.github.javaparser.ast.nodeTypes.NodeWithStatements;
import com.github.javaparser.ast.nodeTypes.NodeWithTypeParameters;
import com.github.javaparser.ast.nodeTypes.SwitchNode;
import com.github.javaparser.ast.stmt.CatchClause;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.ForEachStmt;
import com.github.javaparser.ast.stmt.ForStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.SwitchEntry;
import com.github.javaparser.ast.stmt.TryStmt;
import io.github.witnesskit.source.java.syntax.Nodes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The names that one node declares for code in it: locals, parameters and type parameters. */
final class Locals {
  private static final DataKey<Locals> KEY = new DataKey<>() {};

  /** A declaration that is in scope from the start of one node to the end of another. */
  private record Local(Binding binding, Node from, Node to) {}

  private final Map<String, List<Local>> table = new HashMap<>();

  /** What one of the nodes around a use declares for it. */
  static Binding find(Node around, Namespace space, String name, Node use) {
    Locals locals = Nodes.cached(around, KEY, Locals::new);
    if (locals.table.isEmpty()) {
      return Binding.NONE;
    }
    com.github.javaparser.Position at = use.getBegin().orElseThrow();
    for (Local local : locals.table.getOrDefault(space.key(name), List.of())) {
      if (!at.isBefore(local.from.getBegin().orElseThrow())
          && !at.isAfter(local.to.getEnd().orElseThrow())) {
        return local.binding;
      }
    }
    return Binding.NONE;
  }

  private Locals(Node node) {
    if (node instanceof NodeWithTypeParameters<?> generic) {
      generic.getTypeParameters().forEach(t -> add(Namespace.TYPE, t, Binding.OPAQUE, node, node));
    }
    if (node instanceof NodeWithParameters<?> function && !(node instanceof RecordDeclaration)) {
      function.getParameters().forEach(p -> variable(p, p.getName(), node));
    } else if (node instanceof CatchClause clause) {
      variable(clause.getParameter(), clause.getBody(), node);
    } else if (node instanceof ForEachStmt loop) {
      variable(loop.getVariableDeclarator(), loop.getBody(), node);
    } else if (node instanceof TryStmt attempt) {
      attempt.getResources().forEach(resource -> variables(resource, attempt.getTryBlock()));
    } else if (node instanceof ForStmt loop) {
      loop.getInitialization().forEach(first -> variables(first, node));
    } else if (node instanceof SwitchNode choice) {
      // A variable of one case is in scope in those below it.
      for (SwitchEntry entry : choice.getEntries()) {
        entry.getStatements().forEach(statement -> variables(statement, node));
      }
    }
    if (node instanceof NodeWithStatements<?> block) {
      sequence(block.getStatements(), node);
    }
    for (PatternScopes.Reach reach : PatternScopes.inside(node)) {
      Binding binding = reach.certain() ? Binding.of(reach.variable()) : Binding.UNKNOWN;
      add(Namespace.VARIABLE, reach.variable(), binding, reach.from(), reach.to());
    }
  }

  private void sequence(List<Statement> statements, Node block) {
    for (Statement statement : statements) {
      variables(statement, block);
      if (Nodes.isLocalType(statement)) {
        TypeDeclaration<?> type = (TypeDeclaration<?>) statement.getChildNodes().get(0);
        add(Namespace.TYPE, type, Binding.of(type), type.getName(), block);
      }
    }
  }

  private void variables(Node node, Node to) {
    Node inner = node instanceof ExpressionStmt statement ? statement.getExpression() : node;
    if (inner instanceof VariableDeclarationExpr declaration) {
      declaration.getVariables().forEach(variable -> variable(variable, variable.getName(), to));
    }
  }

  private <T extends Node & NodeWithSimpleName<?>> void variable(T declared, Node from, Node to) {
    add(Namespace.VARIABLE, declared, Binding.of(declared), from, to);
  }

  private void add(
      Namespace space, NodeWithSimpleName<?> named, Binding binding, Node from, Node to) {
    table
        .computeIfAbsent(space.key(named.getNameAsString()), key -> new ArrayList<>(1))
        .add(new Local(binding, from, to));
  }
}
