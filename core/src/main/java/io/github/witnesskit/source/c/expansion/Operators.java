package io.github.witnesskit.source.c.expansion;

import io.github.witnesskit.source.CExpansion.Arithmetic;
import io.github.witnesskit.source.CExpansion.Span;
import io.github.witnesskit.source.c.CKeywords;
import io.github.witnesskit.source.c.read.Tokens;
import io.github.witnesskit.source.c.read.UnitReader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Reads a preprocessed expression by the precedence of its operators, for what it depends on. Only
 * brackets recurse.
 */
final class Operators {
  private static final int CONDITIONAL = 2;
  private static final int ASSIGNMENT = 1;
  private static final Map<String, Integer> PRECEDENCE = new HashMap<>();

  static {
    String[] levels = {
      ",", "", "? :", "||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"
    };
    for (int level = 0; level < levels.length; level++) {
      for (String operator : levels[level].split(" ", -1)) {
        PRECEDENCE.put(operator, level);
      }
    }
  }

  private final Tokens tokens;
  private final Findings findings;
  private final Operands operands;

  Operators(UnitReader reader, Variables variables, Findings findings) {
    tokens = reader.tokens();
    this.findings = findings;
    operands = new Operands(reader, variables, findings, this);
  }

  /** Reads the expression between two tokens. */
  Term read(int from, int to) {
    Deque<Term> terms = new ArrayDeque<>(List.of(operands.read(from, to)));
    Deque<String> operators = new ArrayDeque<>();
    for (int at = terms.element().to; at < to; at = terms.element().to) {
      String operator = tokens.text(at);
      if (!CKeywords.isAssignment(operator) && !PRECEDENCE.containsKey(operator)) {
        findings.doubt(true, "replay does not understand the expression");
        break;
      }
      while (!operators.isEmpty() && comesFirst(operators.element(), operator)) {
        reduce(terms, operators.pop());
      }
      if (operator.equals(":") && !operators.isEmpty()) {
        operators.pop();
      }
      findings.isConditional |= CKeywords.isTest(operator);
      operators.push(operator);
      terms.push(operands.read(at + 1, to));
    }
    while (!operators.isEmpty()) {
      reduce(terms, operators.pop());
    }
    return terms.element();
  }

  /** Reads arguments or initialisers, which are evaluated in any order. */
  Term list(int open) {
    Term all = new Term(open, tokens.after(open));
    int close = all.to - 1;
    for (int from = open + 1; from < close; ) {
      int to = endOfItem(tokens, from, close);
      while (tokens.is(open, "{") && (tokens.is(from, ".") || tokens.is(from, "["))) {
        from = tokens.is(from, ".") ? from + 2 : tokens.after(from);
      }
      Term item = read(tokens.is(from, "=") ? from + 1 : from, to);
      if (tokens.is(open, "{")) {
        findings.doubtOrder(all.interferes(item)); // Initialisers are never interleaved.
      } else {
        findings.unsequenced(all, item);
      }
      all.absorb(item);
      from = to + 1;
    }
    return all;
  }

  /** The index of the comma after an argument, or else of the closing bracket. */
  static int endOfItem(Tokens tokens, int from, int close) {
    int to = from;
    for (int open = 0; to < close && (open > 0 || !tokens.is(to, ",")); to = tokens.after(to)) {
      open += tokens.is(to, "?") ? 1 : tokens.is(to, ":") ? -1 : 0;
    }
    return to;
  }

  private static boolean comesFirst(String earlier, String later) {
    if (earlier.equals("?") || later.equals(":")) {
      return !earlier.equals("?");
    }
    int left = PRECEDENCE.getOrDefault(earlier, ASSIGNMENT);
    int right = PRECEDENCE.getOrDefault(later, ASSIGNMENT);
    return left > right || (left == right && left != ASSIGNMENT && left != CONDITIONAL);
  }

  private void reduce(Deque<Term> terms, String operator) {
    Term right = terms.pop();
    Term left = terms.pop();
    if (operator.equals(":") && !terms.isEmpty()) {
      boolean constant = left.isConstant || right.isConstant;
      terms.element().derived = left.mayBeAddress() ? left.derived : right.derived;
      terms.element().absorb(left).absorb(right).isConstant = constant;
    } else if (CKeywords.isAssignment(operator)) {
      if (operator.equals("=") && left.variable != null) {
        findings.doubtOrder(right.changesVariableOf(left));
      } else {
        findings.unsequenced(left, right);
      }
      findings.doubtAddress(!left.mayBeAddress() && right.isAddress());
      findings.doubt(
          operator.equals("*=") && (left.variable == null || !left.variable.isAsWideAsInt()),
          "a compiler may not see an overflow in *=");
      left.write();
      terms.push(left.absorb(right));
    } else {
      terms.push(binary(left, operator, right));
    }
  }

  private Term binary(Term left, String operator, Term right) {
    if (!operator.equals(",") && !CKeywords.isTest(operator)) {
      findings.unsequenced(left, right);
    }
    boolean addresses = left.mayBeAddress() && right.mayBeAddress();
    findings.doubtAddress(addresses && List.of("<", ">", "<=", ">=", "-").contains(operator));
    boolean overflows = List.of("+", "-", "*", "/", "%", "<<").contains(operator);
    boolean constant = left.isConstant && right.isConstant;
    if (overflows && constant) {
      mayFold(left, true);
    }
    if (operator.equals(",")
        || (operator.equals("+") && !left.isAddress() && right.mayBeAddress())) {
      left.derived = right.derived;
    } else if (!operator.equals("+") && !operator.equals("-")) {
      left.derived = "";
    }
    left.absorb(right);
    if (overflows) {
      mayFold(left, constant);
    }
    // A comparison has only two values, and a compiler may go through both.
    left.isConstant = constant || !overflows;
    return left;
  }

  void mayFold(Term term, boolean isConstant) {
    if (term.from < term.to) {
      Span span = new Span(tokens.start(term.from), tokens.end(term.to - 1));
      findings.arithmetic.add(new Arithmetic(span, isConstant));
    }
  }
}
