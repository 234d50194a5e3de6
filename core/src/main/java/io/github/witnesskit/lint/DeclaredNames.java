package io.github.witnesskit.lint;

import io.github.witnesskit.InputException;
import io.github.witnesskit.expression.Expressions;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.SourceFile;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** What names mean where a construct's own scope is too narrow: after it, or anywhere. */
final class DeclaredNames {
  /** The first construct that can use a name. */
  private record Sighting(int offset, Meaning meaning) {}

  private static final Sighting NEVER = new Sighting(Integer.MAX_VALUE, Meaning.UNDECLARED);

  private final Program program;

  /** By the function or file that was searched, and then by the name. */
  private final IdentityHashMap<Object, Map<String, Sighting>> sightings = new IdentityHashMap<>();

  DeclaredNames(Program program) {
    this.program = program;
  }

  /** The names that any statement of a file can use, and the globals after the last. */
  Function<String, Meaning> anywhereIn(SourceFile file) throws InputException {
    List<Construct.Statement> all = program.outline(file).statements().all();
    if (all.isEmpty()) {
      return Expressions.ANY_NAME;
    }
    return either(name -> first(file, all, name).meaning, all.get(0).scope()::globalMeaningOf);
  }

  /** The same for all files of a task, none of which is parsed before a name is asked for. */
  Meaning anywhere(String name) {
    try {
      Meaning missing = Meaning.UNDECLARED;
      for (SourceFile file : program.resolver().index().sources().files()) {
        Meaning meaning = anywhereIn(file).apply(name);
        if (isFound(meaning)) {
          return meaning;
        }
        missing = better(missing, meaning);
      }
      return missing;
    } catch (InputException e) {
      return Meaning.UNKNOWN;
    }
  }

  /** The names that a function has declared, in any of its blocks, up to an offset. */
  Function<String, Meaning> in(Construct.Function function, int upTo) throws InputException {
    List<Construct.Statement> all =
        program.outline(function.file()).statements().startingIn(function.body());
    return either(
        function.scope()::meaningOf,
        name -> {
          Sighting first = first(function, all, name);
          return first.offset <= upTo ? first.meaning : Meaning.UNDECLARED;
        });
  }

  /** Whether a name is only another function's than the one that the task defines by a name. */
  boolean isHiddenFrom(String function, String name) {
    SourceFile any = program.resolver().index().sources().files().get(0);
    List<Construct.Function> definitions = program.defining(function, any);
    try {
      for (Construct.Function definition : definitions) {
        boolean isGlobal = isFound(definition.scope().globalMeaningOf(name));
        if (isGlobal || isFound(in(definition, Integer.MAX_VALUE).apply(name))) {
          return false;
        }
      }
    } catch (InputException unreadable) {
      return false;
    }
    return !definitions.isEmpty() && isFound(anywhere(name));
  }

  /** The names before a statement, and those that it declares. */
  Function<String, Meaning> after(Construct.Statement statement) throws InputException {
    Outline outline = program.outline(statement.file());
    Function<String, Meaning> names = statement.scope()::meaningOf;
    if (statement.form() != Form.DECLARATION) {
      // The body of a for sees what its head declares.
      return outline
          .statements()
          .firstFrom(statement.range().start().offset() + 1)
          .filter(inner -> statement.range().contains(inner.range()))
          .map(inner -> either(names, inner.scope()::meaningOf))
          .orElse(names);
    }
    Construct.Statement next =
        outline.statements().firstFrom(statement.range().end().offset()).orElse(null);
    if (next != null && next.previous().equals(Optional.of(statement))) {
      return next.scope()::meaningOf;
    }
    // No later place of its block shows what it declares.
    return either(names, Expressions.ANY_NAME);
  }

  static Function<String, Meaning> either(
      Function<String, Meaning> first, Function<String, Meaning> second) {
    return name -> {
      Meaning meaning = first.apply(name);
      return isFound(meaning) ? meaning : better(meaning, second.apply(name));
    };
  }

  /** Whether a meaning ends the search for a name. */
  static boolean isFound(Meaning meaning) {
    return meaning != Meaning.UNDECLARED && meaning != Meaning.OUT_OF_SCOPE;
  }

  /** What a name means that one place did not find. A doubt is kept over a certain miss. */
  static Meaning better(Meaning missing, Meaning next) {
    return next == Meaning.UNDECLARED ? missing : next;
  }

  private Sighting first(Object searched, List<Construct.Statement> statements, String name) {
    return sightings
        .computeIfAbsent(searched, key -> new HashMap<>())
        .computeIfAbsent(name, key -> search(statements, key));
  }

  private static Sighting search(List<Construct.Statement> statements, String name) {
    for (Construct.Statement statement : statements) {
      Meaning meaning = statement.scope().meaningOf(name);
      if (isFound(meaning)) {
        return new Sighting(statement.range().start().offset(), meaning);
      }
    }
    return NEVER;
  }
}
