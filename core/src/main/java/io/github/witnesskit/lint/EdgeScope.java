package io.github.witnesskit.lint;

import static io.github.witnesskit.io.Printable.excerpt;

import io.github.witnesskit.Code;
import io.github.witnesskit.FieldPlaces;
import io.github.witnesskit.FieldPlaces.Field;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Scope;
import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.SourceFile;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The function in which an edge's assumption is read, and the names that it can use. */
final class EdgeScope {
  private final Program program;
  private final Location at;
  private final SourceFile file;
  private final Outline outline;
  private @Nullable Function<String, Meaning> names;

  EdgeScope(Program program, Location at, SourceFile file) throws InputException {
    this.program = program;
    this.at = at;
    this.file = file;
    outline = program.outline(file);
  }

  /** The scope is the line's own function, or one that the line calls or returns to. */
  void check(FieldPlaces places, Diagnostics findings) {
    String named = at.context().function().orElse(null);
    if (named == null) {
      return;
    }
    List<Construct> around = new ArrayList<>(outline.statements().touching(at.line()));
    List<Construct.Function> functions = outline.functions().touching(at.line());
    around.addAll(functions);
    for (Construct construct : around) {
      Scope scope = construct.scope();
      if (PlaceRules.names(named, scope.function().orElse(named), scope)) {
        return;
      }
    }
    List<Construct.Call> calls = outline.calls().touching(at.line());
    if (calls.stream().anyMatch(call -> call.callee().equals(Optional.of(named)))) {
      return;
    }
    boolean mayLeave =
        functions.isEmpty()
            || functions.stream().anyMatch(this::mayEnterOrReturn)
            || calls.stream()
                .anyMatch(
                    call ->
                        call.startsThread()
                            || program.isIndirect(call)
                            || (program.isJava() && named.startsWith("<")));
    if (mayLeave && (program.isJava() || program.names().anywhere(named) != Meaning.UNDECLARED)) {
      return;
    }
    findings.error(
        Code.WRONG_FUNCTION,
        places.of(Field.FUNCTION),
        excerpt(named)
            + " is no function at "
            + at
            + (functions.isEmpty()
                ? "; name one of the program"
                : "; write " + functions.get(functions.size() - 1).name()));
  }

  /** What a name means after the line's operation. */
  Meaning meaningOf(String name) {
    try {
      if (names == null) {
        names = names();
      }
      return names.apply(name);
    } catch (InputException e) {
      return Meaning.UNKNOWN;
    }
  }

  private boolean mayEnterOrReturn(Construct.Function function) {
    return at.line() <= function.body().start().line()
        || at.line() == function.body().end().line()
        || outline.statements().touching(at.line()).stream()
            .anyMatch(statement -> statement.form() == Form.RETURN);
  }

  /** A graph's names belong to a function and not to a block, so one of an ended block passes. */
  private Function<String, Meaning> names() throws InputException {
    DeclaredNames declared = program.names();
    List<Construct.Function> around = outline.functions().touching(at.line());
    if (around.isEmpty()) {
      return declared.anywhereIn(file);
    }
    Function<String, Meaning> known = name -> Meaning.UNDECLARED;
    for (Construct.Statement statement : outline.statements().touching(at.line())) {
      if (statement.form() != Form.BLOCK) {
        known = DeclaredNames.either(declared.after(statement), known);
      }
    }
    for (Construct.Function function : around) {
      known = DeclaredNames.either(known, declared.in(function, file.text().lineEnd(at.line())));
    }
    // Without a scope, an edge at a call may speak of the callee's parameters.
    List<String> others = new ArrayList<>(at.context().function().stream().toList());
    if (others.isEmpty()) {
      outline.calls().touching(at.line()).forEach(call -> call.callee().ifPresent(others::add));
    }
    for (String other : new LinkedHashSet<>(others)) {
      for (Construct.Function function : program.defining(other, file)) {
        if (!around.contains(function)) {
          known = DeclaredNames.either(known, declared.in(function, Integer.MAX_VALUE));
        }
      }
    }
    return known;
  }
}
