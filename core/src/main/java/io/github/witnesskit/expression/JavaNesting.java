package io.github.witnesskit.expression;

import io.github.witnesskit.InputException;
import io.github.witnesskit.io.Limits;
import java.util.ArrayDeque;
import java.util.Deque;

/** Bounds how deep JavaParser will recurse, from the tokens alone. */
final class JavaNesting {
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

  private JavaNesting() {}

  static void check(Lexemes tokens) throws InputException {
    Deque<Bracket> outer = new ArrayDeque<>();
    Bracket open = new Bracket(0);
    for (int i = 0; i < tokens.count(); i++) {
      Lexeme token = tokens.get(i);
      if (token.is(".")) {
        open.dots++;
      } else if (token.kind() == Lexeme.Kind.PUNCTUATOR && token.nesting() == 0) {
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
          open.prefixes += token.is(")") && !tokens.get(i + 1).is(".") ? 1 : 0;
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
      if (open.depth() > Limits.JAVA_EXPRESSION_DEPTH) {
        throw Lexemes.exceeded(Limits.JAVA_EXPRESSION_DEPTH, "levels");
      }
    }
  }
}
