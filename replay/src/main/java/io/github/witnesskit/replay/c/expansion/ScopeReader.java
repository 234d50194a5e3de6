package io.github.witnesskit.replay.c.expansion;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.replay.c.expansion.Expansion.Brace;
import io.github.witnesskit.replay.c.expansion.Expansion.Jump;
import io.github.witnesskit.replay.c.expansion.Expansion.Local;
import io.github.witnesskit.replay.c.expansion.Expansion.Piece;
import io.github.witnesskit.replay.c.expansion.Expansion.Scopes;
import io.github.witnesskit.replay.c.expansion.Expansion.Span;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.c.read.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Finds the {@link Scopes} of a preprocessed text. Only valid-memtrack asks for them. */
final class ScopeReader {
  private final Tokens tokens;
  private final Outline outline;
  private final Variables variables;
  private final Origins origins;
  private final Jumps jumps;
  private final Map<Integer, Piece> pieces;

  /** Takes the statements by their first offsets. */
  ScopeReader(
      Tokens tokens,
      Outline outline,
      Variables variables,
      Origins origins,
      Jumps jumps,
      Map<Integer, Piece> pieces) {
    this.tokens = tokens;
    this.outline = outline;
    this.variables = variables;
    this.origins = origins;
    this.jumps = jumps;
    this.pieces = pieces;
  }

  Scopes read() {
    List<Local> locals = new ArrayList<>();
    Set<Integer> braces = new TreeSet<>();
    List<Jump> exits = new ArrayList<>();
    List<Piece> overDeclarations = new ArrayList<>();
    outline.functions().all().forEach(function -> braces.add(function.body().end().offset() - 1));
    for (Construct.Statement statement : outline.statements().all()) {
      int start = statement.startOffset();
      Piece piece = requireNonNull(pieces.get(start));
      if (jumps.passesOverDeclaration(statement)) {
        overDeclarations.add(piece);
      } else if (tokens.isEither(tokens.indexAt(start), "break", "continue")) {
        exits.add(new Jump(piece, origins.place(start)));
      } else if (statement.form() == Form.DECLARATION) {
        Span scope = scopeOf(statement);
        variables.automaticOf(statement).forEach(variable -> locals.add(local(variable, scope)));
        // Nothing fits between the last statement of ({ ... }) and its brace.
        boolean givesValue = tokens.is(tokens.indexAt(scope.start()) - 1, "(");
        if (!statement.isClause() && !givesValue) {
          braces.add(scope.end());
        }
      }
    }
    return new Scopes(
        locals,
        braces.stream().map(offset -> new Brace(offset, origins.place(offset))).toList(),
        exits,
        overDeclarations,
        IntStream.range(2, tokens.size()).anyMatch(this::isCleanupAttribute));
  }

  private Span scopeOf(Construct.Statement declaration) {
    Construct around = jumps.scopeOf(declaration).orElseThrow();
    int end = declaration.isClause() ? around.endOffset() : around.endOffset() - 1;
    return new Span(around.startOffset(), end);
  }

  private Local local(Variable variable, Span scope) {
    if (!variable.hasInitializer()) {
      return new Local(variable.name, span(variable.from, variable.next), Optional.empty(), scope);
    }
    Span initialiser = span(variable.valueFrom, variable.valueTo);
    return new Local(
        variable.name, span(variable.from, variable.valueTo), Optional.of(initialiser), scope);
  }

  private Span span(int from, int to) {
    return new Span(tokens.start(from), tokens.end(to - 1));
  }

  /** As in {@code __attribute__((cleanup(f)))}, and not in the call {@code cleanup(p);}. */
  private boolean isCleanupAttribute(int token) {
    return tokens.isEither(token, "cleanup", "__cleanup__")
        && tokens.isEither(token - 1, "(", ",")
        && tokens.is(token + 1, "(");
  }
}
