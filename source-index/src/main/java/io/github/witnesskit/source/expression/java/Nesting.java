package io.github.witnesskit.source.expression.java;

import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.SourceLimits;
import io.github.witnesskit.source.expression.Lexeme;
import io.github.witnesskit.source.expression.Lexemes;
import java.util.ArrayDeque;
import java.util.Deque;

/** Bounds how deep JavaParser will recurse, from the tokens alone. */
final class Nesting {
  /** What is open within one pair of brackets. */
  private static final class Bracket {
    final int around;
    int conditionals;

    /** Prefix operators, and parentheses that may be casts, before the current operand. */
    int prefixes;

    /** Each {@code <} is first tried as the start of type arguments. */
    int angles;

    /** The dots of the current operand. They nest if it ends as {@code a.b.this} does. */
    int dots;

    Bracket(int around) {
      this.around = around;
    }

    int depth() {
      return around + conditionals + prefixes + angles;
    }
  }

  private Nesting() {}

  private static boolean isOperator(Lexeme token) {
    boolean isBracket = token.opensBracket() || token.closesBracket();
    return token.kind() == Lexeme.Kind.PUNCTUATOR && !isBracket;
  }

  static void check(Lexemes tokens) throws SourceException {
    Deque<Bracket> outer = new ArrayDeque<>();
    Bracket open = new Bracket(0);
    for (int i = 0; i < tokens.count(); i++) {
      Lexeme token = tokens.get(i);
      if (token.is(".")) {
        open.dots++;
      } else if (isOperator(token)) {
        open.dots = 0;
      }
      switch (token.text()) {
        case "this", "super" -> open.prefixes += open.dots;
        case "(", "[" -> {
          outer.push(open);
          open = new Bracket(open.depth() + 1);
        }
        case ")", "]" -> {
          open = outer.isEmpty() ? open : outer.pop();
          boolean mayEndCast = token.is(")") && !tokens.get(i + 1).is(".");
          if (mayEndCast) {
            open.prefixes++;
          }
        }
        case "?" -> open.conditionals++;
        case "<" -> open.angles++;
        case "!", "~" -> open.prefixes++;
        case "+", "-" -> open.prefixes = tokens.isPrefix(i) ? open.prefixes + 1 : 0;
        case ",", ":", ">", ">>", ">>>" -> open.prefixes = 0;
        case "&&", "||", "&", "|", "^", "==", "!=", "<=", ">=", "<<", "*", "/", "%" -> {
          open.prefixes = 0;
          open.angles = 0;
        }
        default -> {}
      }
      if (open.depth() > SourceLimits.JAVA_EXPRESSION_DEPTH) {
        throw Lexemes.exceeded(SourceLimits.JAVA_EXPRESSION_DEPTH, "levels");
      }
    }
  }
}
