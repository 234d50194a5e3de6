package io.github.witnesskit.resolve;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.Range;
import io.github.witnesskit.source.SourceFile;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the syntax alone tells of how often, and in which order, a run gets to a construct. */
final class Repetition {
  private final Resolver resolver;
  private final String entry;
  private @Nullable Boolean entryRunsOnce;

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
    return construct.scope().function().filter(entry::equals).isPresent()
        && outline.loops().around(offset).isEmpty()
        && outline.statements().around(offset).stream()
            .skip(1)
            .allMatch(outer -> outer.form() == Form.BLOCK || isChoice(outer, outline))
        && entryRunsOnce();
  }

  /** The statement that runs next, and only then, after one that calls nothing but inputs. */
  Optional<Construct.Statement> after(Construct.Statement statement) throws InputException {
    if ((statement.form() != Form.DECLARATION && statement.form() != Form.EXPRESSION)
        || calls(statement)) {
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
    if (!at.file().equals(statement.file().name())
        || !at.context().function().equals(statement.scope().function())) {
      return calls(statement);
    }
    boolean loops =
        outlineOf(statement).loops().at(range.start().line(), range.start().column()).isPresent();
    return loops && range.start().line() <= at.line() && at.line() <= range.end().line();
  }

  /** In C, another statement around this one may be a macro's loop. */
  private boolean isChoice(Construct.Statement outer, Outline outline) {
    Position start = outer.anchor();
    return outer.form() == Form.OTHER
        && (resolver.language() == Language.JAVA
            || outline.branches().at(start.line(), start.column()).isPresent());
  }

  /**
   * A statement without a semicolon is a macro, and what follows it may be the body of its loop.
   */
  private boolean isMacroHeader(Construct.Statement statement, Outline outline) {
    return resolver.language() == Language.C
        && statement.form() == Form.EXPRESSION
        && outline
            .fullExpressions()
            .innermost(statement.range().end().offset() - 1)
            .filter(expression -> expression.statement().equals(statement))
            .isPresent();
  }

  private boolean calls(Construct statement) throws InputException {
    return outlineOf(statement).calls().startingIn(statement.range()).stream()
        .anyMatch(call -> call.nondetType().isEmpty());
  }

  private boolean entryRunsOnce() throws InputException {
    if (entryRunsOnce == null) {
      entryRunsOnce = true;
      for (SourceFile file : resolver.index().sources().files()) {
        Outline outline = resolver.index().outline(file);
        entryRunsOnce &=
            outline.calls().all().stream()
                    .noneMatch(
                        call ->
                            call.callee()
                                .filter(name -> name.equals(entry) || name.endsWith("longjmp"))
                                .isPresent())
                && outline.statements().all().stream()
                    .noneMatch(
                        jump ->
                            (jump.form() == Form.GOTO || isMacroHeader(jump, outline))
                                && jump.scope().function().filter(entry::equals).isPresent());
      }
    }
    return entryRunsOnce;
  }

  private Outline outlineOf(Construct construct) throws InputException {
    return resolver.index().outline(construct.file());
  }
}
