package io.github.witnesskit.lint;

import static io.github.witnesskit.text.Printable.excerpt;

import io.github.witnesskit.Code;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.edge.Edge;
import io.github.witnesskit.format.FieldPlaces;
import io.github.witnesskit.format.FieldPlaces.Field;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.Scope;
import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.task.TaskSources;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The function in which an edge's assumption is read, and the names that it can use. */
final class EdgeScope {
  private final Program program;
  private final Location at;
  private final SourceFile file;
  private final Edge edge;
  private @Nullable Function<String, Meaning> names;

  EdgeScope(Program program, Edge edge) {
    this.program = program;
    this.edge = edge;
    at = edge.location();
    file = edge.line().file();
  }

  /** The scope is the line's own function, or one that the line calls or returns to. */
  void check(FieldPlaces places, Diagnostics findings) {
    String named = at.context().function().orElse(null);
    if (named == null || isOnLine(named)) {
      return;
    }
    if (mayLeadTo(named) && mayExist(named)) {
      return;
    }
    String advice =
        edge.innermostFunction()
            .map(own -> "write " + own.name())
            .orElse("name one of the program");
    findings.error(
        Code.WRONG_FUNCTION,
        places.of(Field.FUNCTION),
        excerpt(named) + " is no function at " + at + "; " + advice);
  }

  /** Whether the line is in a function, or calls it by its name. */
  private boolean isOnLine(String named) {
    if (anyIsIn(named, edge.functions()) || anyIsIn(named, edge.nearestStatements())) {
      return true;
    }
    return edge.callsOnLine().stream().anyMatch(call -> call.callee().equals(Optional.of(named)));
  }

  private static boolean anyIsIn(String named, List<? extends Construct> constructs) {
    for (Construct construct : constructs) {
      Scope scope = construct.scope();
      if (PlaceRules.names(named, scope.function().orElse(named), scope)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a run may go between the line and a function that the line does not name. */
  private boolean mayLeadTo(String named) {
    if (edge.functions().isEmpty() || edge.mayEnterOrReturn()) {
      return true;
    }
    // Any call of Java may run an <init> or a <clinit>.
    boolean isInitializer = program.isJava() && named.startsWith("<");
    return edge.callsOnLine().stream()
        .anyMatch(call -> isInitializer || call.startsThread() || program.isIndirect(call));
  }

  private boolean mayExist(String function) {
    return program.isJava() || program.names().anywhere(function) != Meaning.UNDECLARED;
  }

  /** What a name means after the line's operation. */
  Meaning meaningOf(String name) {
    try {
      if (names == null) {
        names = names();
      }
      Meaning meaning = names.apply(name);
      return DeclaredNames.isFound(meaning) ? meaning : inNamedFunctions(name, meaning);
    } catch (InputException e) {
      return Meaning.UNKNOWN;
    }
  }

  /** A graph's names belong to a function and not to a block, so one of an ended block passes. */
  private Function<String, Meaning> names() throws InputException {
    DeclaredNames declared = program.names();
    List<Construct.Function> around = edge.functions();
    if (around.isEmpty()) {
      return declared.anywhereIn(file);
    }
    Function<String, Meaning> known = name -> Meaning.UNDECLARED;
    for (Construct.Statement statement : edge.nearestStatements()) {
      if (statement.form() != Form.BLOCK) {
        known = DeclaredNames.either(declared.after(statement), known);
      }
    }
    for (Construct.Function function : around) {
      known =
          DeclaredNames.either(
              known, declared.in(function, TaskSources.textOf(file).lineEnd(at.line())));
    }
    return known;
  }

  /**
   * What a name that the line's own functions miss means in the edge's scope, with its overloads.
   */
  private Meaning inNamedFunctions(String name, Meaning missing) throws InputException {
    List<Construct.Function> around = edge.functions();
    if (around.isEmpty()) {
      return missing;
    }
    // Without a scope, an edge at a call may speak of the callee's parameters.
    Set<String> others = new LinkedHashSet<>(at.context().function().stream().toList());
    if (others.isEmpty()) {
      edge.callsOnLine().forEach(call -> call.callee().ifPresent(others::add));
    }
    Meaning best = missing;
    for (String other : others) {
      for (Construct.Function function : program.defining(other, file)) {
        if (!around.contains(function)) {
          best =
              DeclaredNames.better(
                  best, program.names().in(function, Integer.MAX_VALUE).apply(name));
        }
        if (DeclaredNames.isFound(best)) {
          return best;
        }
      }
    }
    return best;
  }
}
