package io.github.witnesskit.replay.c.instrument;

import static java.util.stream.Collectors.toCollection;

import io.github.witnesskit.replay.c.expansion.Expansion;
import io.github.witnesskit.replay.c.expansion.Expansion.Span;
import io.github.witnesskit.replay.c.instrument.Insertions.Stratum;
import io.github.witnesskit.source.c.lex.CLexer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/** What two parts of GNU C need: statement expressions, and built-in functions. */
final class GnuExtensions {
  /** An open bracket. */
  private record Bracket(int offset, boolean startsStatementExpression) {}

  private GnuExtensions() {}

  /** Whether a name is one of those that the compiler keeps for its built-in functions. */
  static boolean isBuiltin(String name) {
    return Stream.of("__builtin_", "__sync_", "__atomic_").anyMatch(name::startsWith);
  }

  static void insert(Expansion unit, Insertions insertions, OutsideNames outside) {
    Set<String> ownBuiltins =
        outside.functions.stream()
            .filter(GnuExtensions::isBuiltin)
            .collect(toCollection(HashSet::new));
    Deque<Bracket> open = new ArrayDeque<>();
    char previous = 0;
    for (CLexer lexer = new CLexer(unit.text()); lexer.next(); previous = lexer.symbol()) {
      if (lexer.nesting() > 0) {
        if (previous == '(' && lexer.symbol() == '{') {
          open.push(new Bracket(open.pop().offset(), true));
        }
        open.push(new Bracket(lexer.start(), false));
      } else if (lexer.nesting() < 0 && !open.isEmpty()) {
        Bracket closed = open.pop();
        if (closed.startsStatementExpression()) {
          restorePlaceAfter(new Span(closed.offset(), lexer.end()), insertions);
        }
      } else if (open.isEmpty() && ownBuiltins.remove(lexer.text())) {
        rename(lexer.text(), new Span(lexer.start(), lexer.end()), insertions);
      }
    }
  }

  /**
   * In <code>({ v; }) + 1</code>, an overflow is at the place of the sum, and not at {@code v;}. So
   * the block gives the place back, as a function does:
   *
   * <pre>{@code
   * ({ int __wk_outer __attribute__((__cleanup__(__wk_return))) = __wk_call(); ({ v; }); }) + 1
   * }</pre>
   */
  private static void restorePlaceAfter(Span statementExpression, Insertions insertions) {
    insertions.around(
        statementExpression,
        Stratum.SITE,
        "({int __wk_outer __attribute__((__cleanup__(__wk_return))) = __wk_call();",
        ";})");
  }

  /**
   * Clang lets no program define a built-in function, and gcc would not call that definition. So it
   * gets another name from its first declaration on. A call before that is one of the compiler's.
   *
   * <pre>{@code
   * long
   * #define __builtin_expect __wk_task__builtin_expect
   * __builtin_expect(long e, long c) { return e; }
   * }</pre>
   */
  private static void rename(String name, Span firstDeclared, Insertions insertions) {
    insertions.around(
        firstDeclared, Stratum.SITE, "\n#define " + name + " __wk_task" + name + "\n", "");
  }
}
