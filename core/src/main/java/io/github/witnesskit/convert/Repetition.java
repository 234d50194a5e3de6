package io.github.witnesskit.convert;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.Range;
import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.task.TaskSources;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the syntax alone tells of how often, and in which order, a run gets to a construct. */
final class Repetition {
  /**
   * A {@code #} that starts no directive which is known to hide no code. A system header, a line
   * marker, a condition and {@code #define SIZE 10} hide none.
   */
  private static final Pattern OWN_MACRO =
      Pattern.compile(
          "#(?!\\h*+(include\\h*<|\\d|line|pragma|if|el|endif|undef|define\\h+\\w+\\h+\\(?-?\\d[\\w.]*\\)?\\h*$))",
          Pattern.MULTILINE);

  private static final Pattern NAME = Pattern.compile("[\\p{L}_$][\\p{L}\\d_$]*");

  private final Resolver resolver;
  private final String entry;
  private @Nullable Boolean entryRunsOnce;
  private @Nullable Boolean hasOwnMacros;

  Repetition(Resolver resolver) {
    this.resolver = resolver;
    String qualified = resolver.property().flatMap(Property::entryPoint).orElse("main");
    entry = qualified.substring(qualified.lastIndexOf('.') + 1);
  }

  boolean isEntry(Construct.Function function) {
    return function.name().equals(entry);
  }

  /** Whether no run gets there twice: it is in the first function, and in no loop or lambda. */
  boolean runsOnce(Construct construct) throws InputException {
    Outline outline = outlineOf(construct);
    int offset = construct.anchor().offset();
    if (!isInEntry(construct) || !outline.loops().around(offset).isEmpty()) {
      return false;
    }
    boolean isOnlyInBlocksAndChoices =
        outline.statements().around(offset).stream()
            .skip(1)
            .allMatch(outer -> outer.form() == Form.BLOCK || isChoice(outer, outline));
    return isOnlyInBlocksAndChoices && entryRunsOnce();
  }

  private boolean isInEntry(Construct construct) {
    return construct.scope().function().filter(entry::equals).isPresent();
  }

  /** The statement that runs next, and only then, after one that calls nothing but inputs. */
  Optional<Construct.Statement> after(Construct.Statement statement) throws InputException {
    boolean isPlain = statement.form() == Form.DECLARATION || statement.form() == Form.EXPRESSION;
    if (!isPlain || callsFunction(statement) || mayUseOwnMacro(statement)) {
      return Optional.empty();
    }
    return outlineOf(statement)
        .statements()
        .firstFrom(statement.range().end().offset())
        .filter(next -> next.previous().filter(statement::equals).isPresent());
  }

  /** Whether a run that is at a place may be within a statement, or in a function that it calls. */
  boolean mayBeUnderWay(Construct statement, Optional<Location> place) throws InputException {
    if (place.isEmpty()) {
      return false;
    }
    Location at = place.get();
    Range range = statement.range();
    boolean inSameFunction =
        at.file().equals(statement.file().name())
            && at.context().function().equals(statement.scope().function());
    if (!inSameFunction) {
      return callsFunction(statement);
    }
    boolean loops =
        outlineOf(statement).loops().at(range.start().line(), range.start().column()).isPresent();
    return loops && range.start().line() <= at.line() && at.line() <= range.end().line();
  }

  /**
   * An {@code if} or a {@code switch}. In C, any other statement around one may be a macro's loop.
   */
  private boolean isChoice(Construct.Statement outer, Outline outline) {
    if (outer.form() != Form.OTHER) {
      return false;
    }
    Position start = outer.anchor();
    return resolver.language() == Language.JAVA
        || outline.branches().at(start.line(), start.column()).isPresent();
  }

  /** {@code FOR_EACH(i) x++;} starts with a statement without a semicolon, which may be a loop. */
  private boolean isMacroHeader(Construct.Statement statement, Outline outline) {
    if (resolver.language() != Language.C || statement.form() != Form.EXPRESSION) {
      return false;
    }
    return outline
        .fullExpressions()
        .innermost(statement.range().end().offset() - 1)
        .filter(expression -> expression.statement().equals(statement))
        .isPresent();
  }

  /** After {@code #define RETRY goto again}, the plain statement {@code RETRY;} is a jump. */
  private boolean mayUseOwnMacro(Construct.Statement statement) throws InputException {
    if (!hasOwnMacros()) {
      return false;
    }
    String text = TaskSources.textOf(statement.file()).content();
    return NAME.matcher(text)
        .region(statement.startOffset(), statement.endOffset())
        .results()
        .map(name -> statement.scope().meaningOf(name.group()))
        .anyMatch(Meaning::mayBeMacro);
  }

  /** Whether the task defines a macro that may be code, or includes a header that may. */
  private boolean hasOwnMacros() throws InputException {
    if (hasOwnMacros == null) {
      hasOwnMacros = false;
      if (resolver.language() == Language.C) {
        for (SourceFile file : resolver.index().sources().files()) {
          hasOwnMacros |= OWN_MACRO.matcher(TaskSources.textOf(file).content()).find();
        }
      }
    }
    return hasOwnMacros;
  }

  /** Whether a statement calls anything but nondet functions. */
  private boolean callsFunction(Construct statement) throws InputException {
    return outlineOf(statement).calls().startingIn(statement.range()).stream()
        .anyMatch(call -> call.nondetType().isEmpty());
  }

  private boolean entryRunsOnce() throws InputException {
    if (entryRunsOnce == null) {
      entryRunsOnce = !hasOwnMacros();
      for (SourceFile file : resolver.index().sources().files()) {
        entryRunsOnce &= !mayRepeatEntry(resolver.index().outline(file));
      }
    }
    return entryRunsOnce;
  }

  /** Whether a file calls {@code main} or {@code longjmp}, or has a jump in {@code main}. */
  private boolean mayRepeatEntry(Outline outline) {
    for (Construct.Call call : outline.calls().all()) {
      String callee = call.callee().orElse("");
      if (callee.equals(entry) || callee.endsWith("longjmp")) {
        return true;
      }
    }
    for (Construct.Statement statement : outline.statements().all()) {
      boolean mayJump = statement.form() == Form.GOTO || isMacroHeader(statement, outline);
      if (mayJump && isInEntry(statement)) {
        return true;
      }
    }
    return false;
  }

  private Outline outlineOf(Construct construct) throws InputException {
    return resolver.index().outline(construct.file());
  }
}
