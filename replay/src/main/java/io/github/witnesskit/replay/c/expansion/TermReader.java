package io.github.witnesskit.replay.c.expansion;

import io.github.witnesskit.replay.c.expansion.Expansion.Arithmetic;
import io.github.witnesskit.replay.c.expansion.Expansion.Span;
import io.github.witnesskit.replay.c.expansion.Variable.Storage;
import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.c.lex.CKeywords;
import io.github.witnesskit.source.c.lex.CKeywords.Role;
import io.github.witnesskit.source.c.read.DeclaredType;
import io.github.witnesskit.source.c.read.Tokens;
import io.github.witnesskit.source.c.read.UnitReader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads a preprocessed expression by the precedence of its operators, for what it depends on. Only
 * brackets recurse.
 */
final class TermReader {
  private static final Set<String> SHOW_ADDRESSES = Set.of("<", ">", "<=", ">=", "-");
  private static final Set<String> MAY_OVERFLOW = Set.of("+", "-", "*", "/", "%", "<<");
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

  private static final Set<String> PREFIXES =
      Set.of(
          "+", "-", "!", "~", "*", "&", "&&", "++", "--", "__extension__", "__real__", "__imag__");
  private static final Set<String> FUNCTION_NAMES =
      Set.of("__func__", "__FUNCTION__", "__PRETTY_FUNCTION__");

  private final UnitReader reader;
  private final Tokens tokens;
  private final Variables variables;
  private final Findings findings;

  TermReader(UnitReader reader, Variables variables, Findings findings) {
    tokens = reader.tokens();
    this.findings = findings;
    this.reader = reader;
    this.variables = variables;
  }

  /** Reads the expression between two tokens. */
  Term read(int from, int to) {
    Deque<Term> terms = new ArrayDeque<>(List.of(operand(from, to)));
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
      terms.push(operand(at + 1, to));
    }
    while (!operators.isEmpty()) {
      reduce(terms, operators.pop());
    }
    return terms.element();
  }

  /** Reads arguments or initialisers, which are evaluated in any order. */
  private Term list(int open) {
    Term all = new Term(open, tokens.after(open));
    int close = all.to - 1;
    for (int from = open + 1; from < close; ) {
      int to = endOfItem(tokens, from, close);
      // Pass the designators of {.a[1] = 2}.
      while (tokens.is(open, "{") && tokens.isEither(from, ".", "[")) {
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
    int openConditionals = 0; // The comma of a ? b, c : d ends no argument.
    int at = from;
    while (at < close) {
      if (tokens.is(at, "?")) {
        openConditionals++;
      } else if (tokens.is(at, ":")) {
        openConditionals--;
      } else if (tokens.is(at, ",") && openConditionals <= 0) {
        break;
      }
      at = tokens.after(at);
    }
    return at;
  }

  private static boolean comesFirst(String earlier, String later) {
    if (earlier.equals("?")) {
      return false; // It waits for its colon.
    }
    if (later.equals(":")) {
      return true;
    }
    int left = PRECEDENCE.getOrDefault(earlier, ASSIGNMENT);
    int right = PRECEDENCE.getOrDefault(later, ASSIGNMENT);
    if (left != right) {
      return left > right;
    }
    return left != ASSIGNMENT && left != CONDITIONAL; // These two group from the right.
  }

  /** Applies an operator to the latest terms. */
  private void reduce(Deque<Term> terms, String operator) {
    Term right = terms.pop();
    Term left = terms.pop();
    if (operator.equals(":") && !terms.isEmpty()) {
      terms.push(conditional(terms.pop(), left, right));
    } else if (CKeywords.isAssignment(operator)) {
      terms.push(assignment(left, operator, right));
    } else {
      terms.push(binary(left, operator, right));
    }
  }

  private static Term conditional(Term condition, Term then, Term otherwise) {
    Term result = condition.absorb(then).absorb(otherwise);
    result.derived = then.mayBeAddress() ? then.derived : otherwise.derived;
    result.isConstant = then.isConstant || otherwise.isConstant;
    return result;
  }

  private Term assignment(Term left, String operator, Term right) {
    if (operator.equals("=") && left.variable != null) {
      findings.doubtOrder(right.changesVariableOf(left)); // x = x++
    } else {
      findings.unsequenced(left, right);
    }
    findings.doubtAddress(!left.mayBeAddress() && right.isAddress());
    if (operator.equals("*=")) {
      boolean mayBeNarrow = left.variable == null || !left.variable.isAsWideAsInt();
      findings.doubt(mayBeNarrow, "a compiler may not see an overflow in *=");
    }
    left.write();
    return left.absorb(right);
  }

  private Term binary(Term left, String operator, Term right) {
    if (!operator.equals(",") && !CKeywords.isTest(operator)) {
      findings.unsequenced(left, right);
    }
    boolean addresses = left.mayBeAddress() && right.mayBeAddress();
    findings.doubtAddress(addresses && SHOW_ADDRESSES.contains(operator));
    boolean overflows = MAY_OVERFLOW.contains(operator);
    boolean constant = left.isConstant && right.isConstant;
    if (overflows && constant) {
      mayFold(left, true);
    }
    left.derived = resultType(left, operator, right);
    left.absorb(right);
    if (overflows) {
      mayFold(left, constant);
    }
    // A comparison has only two values, and a compiler may go through both.
    left.isConstant = constant || !overflows;
    return left;
  }

  /** As in {@link Term#derived}. */
  private static @Nullable String resultType(Term left, String operator, Term right) {
    return switch (operator) {
      case "," -> right.derived;
      case "-" -> left.derived;
      case "+" -> {
        boolean addsToRight = !left.isAddress() && right.mayBeAddress(); // 1 + p
        yield addsToRight ? right.derived : left.derived;
      }
      default -> "";
    };
  }

  private void mayFold(Term term, boolean isConstant) {
    if (term.from < term.to) {
      Span span = new Span(tokens.start(term.from), tokens.end(term.to - 1));
      findings.arithmetic.add(new Arithmetic(span, isConstant));
    }
  }

  /** Reads the operand that starts at a token, and ends before a limit. */
  private Term operand(int from, int limit) {
    Deque<Integer> prefixes = new ArrayDeque<>(0);
    int at = from;
    boolean unevaluated = false;
    for (; at < limit && isPrefix(at); at = tokens.after(at)) {
      unevaluated |= tokens.role(at) == Role.SIZEOF;
      prefixes.push(at);
    }
    Term term;
    if (at >= limit) {
      term = new Term(at, at);
    } else if (unevaluated) {
      term = skip(at, limit);
    } else {
      term = postfixes(primary(at), limit);
    }
    for (int prefix : prefixes) {
      term.from = prefix;
      apply(prefix, term);
    }
    return term;
  }

  private boolean isPrefix(int at) {
    if (tokens.role(at) == Role.SIZEOF) {
      return true;
    }
    if (isType(at)) {
      // It is a cast, unless in (T){1} or sizeof (T).
      return !tokens.is(tokens.after(at), "{") && tokens.role(at - 1) != Role.SIZEOF;
    }
    return PREFIXES.contains(tokens.text(at));
  }

  private boolean isType(int open) {
    return tokens.is(open, "(") && reader.startsType(open + 1);
  }

  /** Passes the operand of {@code sizeof}, which is not evaluated. */
  private Term skip(int from, int limit) {
    int at = tokens.after(from);
    while (at < limit) {
      if (tokens.isEither(at, ".", "->")) {
        at += 2;
      } else if (Set.of("(", "[", "{", "++", "--", Tokens.LITERAL).contains(tokens.text(at))) {
        at = tokens.after(at);
      } else {
        break;
      }
    }
    return new Term(from, at);
  }

  private void apply(int prefix, Term term) {
    findings.dereferences |= tokens.is(prefix, "*");
    switch (tokens.text(prefix)) {
      case "*" -> term.dereference();
      case "++", "--" -> term.write();
      case "&" -> {
        if (term.derived != null) {
          findings.doubtAddress(term.derived.startsWith("*"));
          term.derived = "*" + term.derived;
        }
      }
      case "(" -> cast(prefix, term);
      case "-" -> negate(prefix, term);
      case "__extension__" -> {}
      default -> term.derived = "";
    }
    term.variable = null;
  }

  /** {@code -x} can overflow, and {@code -1} cannot. */
  private void negate(int minus, Term term) {
    boolean isOneLiteral = term.to <= minus + 2 && tokens.is(minus + 1, Tokens.LITERAL);
    if (isOneLiteral) {
      return;
    }
    if (term.isConstant) {
      mayFold(new Term(minus + 1, term.to), true);
    }
    mayFold(term, term.isConstant);
  }

  /** Any pointer may be cast to void or to a pointer to that. All else can show an address. */
  private void cast(int open, Term term) {
    findings.doubtAddress(term.mayBeAddress() && !tokens.is(open + 1, "void"));
    int last = tokens.after(open) - 2;
    term.derived = tokens.role(last) == Role.TYPE ? "" : null;
  }

  private Term primary(int at) {
    Term term = new Term(at, tokens.after(at));
    if (tokens.is(at, Tokens.LITERAL)) {
      while (tokens.is(term.to, Tokens.LITERAL)) {
        term.to++;
      }
      boolean isString = reader.text().content().charAt(tokens.end(at) - 1) == '"';
      term.derived = isString ? "[" : "";
    } else if (tokens.isName(at)) {
      name(term);
    } else if (tokens.is(at, "{")) {
      term.absorb(list(at)); // {1, 2}
      term.derived = null;
    } else if (isType(at)) {
      term.absorb(list(term.to)); // (T){1, 2}
      term.derived = null;
    } else if (tokens.is(at, "(") && !tokens.is(at + 1, "{")) {
      term = read(at + 1, term.to - 1);
      term.from = at;
      term.to = tokens.after(at);
    } else if (tokens.is(at, ":")) {
      term.to = at; // GNU C can leave out the middle of a conditional.
    } else {
      // The statements of ({ ... }) are evaluations of their own. What else comes here is a
      // keyword with its parentheses, such as _Generic(...).
      if (!tokens.is(at, "(")) {
        findings.doubt(true, "replay does not understand the expression");
        term.to = tokens.after(at + 1);
      }
      term.calls = true;
      term.callsFreely = true;
      term.usesShared = true;
      term.derived = null;
    }
    return term;
  }

  private void name(Term term) {
    String name = tokens.text(term.from);
    int offset = tokens.start(term.from);
    Variable variable = variables.named(name, offset);
    if (FUNCTION_NAMES.contains(name)) {
      term.derived = "[";
      return;
    }
    if (variables.isOutside(name, offset)) {
      findings.outside.add(name);
    }
    if (variable == null) {
      term.derived = reader.meaning(term.from) == Meaning.VARIABLE ? "" : "(";
      return;
    }
    DeclaredType type = variable.type;
    boolean isUnknown = type.derived().isEmpty() && type.base().isEmpty();
    term.derived = isUnknown ? null : type.derived();
    if (type.isFunction()) {
      return;
    }
    term.variable = variable;
    term.isConstant = false;
    term.named.add(name);

    term.usesShared = !variable.isLocal() || variables.addressed.contains(name);
    findings.doubt(variable.isOfMain, "main's argument " + name + " is used");
    findings.doubt(
        variable.storage == Storage.AUTOMATIC && variable.initializerHas(term.from),
        name + " is used in its own initialiser");
    if (variable.startsUnassigned()) {
      noteUse(variable, term);
    }
  }

  /**
   * {@code p = 0} assigns p, but {@code *p = 0} reads it, and {@code a && (p = 0)} may do neither.
   */
  private void noteUse(Variable variable, Term term) {
    boolean isAssigned = tokens.is(term.to, "=") && !tokens.is(term.from - 1, "*");
    if (!isAssigned) {
      findings.reads.add(variable);
    } else if (!findings.isConditional) {
      findings.writes.add(variable);
    }
  }

  private Term postfixes(Term term, int limit) {
    while (term.to < limit) {
      int at = term.to;
      findings.dereferences |= tokens.isEither(at, "[", "->");
      switch (tokens.text(at)) {
        case "(" -> call(term, at);
        case "[" -> {
          Term index = read(at + 1, tokens.after(at) - 1);
          findings.unsequenced(term, index);
          term.absorb(index).dereference();
        }
        case ".", "->" -> {
          at++;
          findings.doubt(variables.inUnions.contains(tokens.text(at)), "a union is used");
          term.derived = null;
          term.dereference();
        }
        case "++", "--" -> term.write();
        default -> {
          return term;
        }
      }
      term.to = tokens.after(at);
    }
    return term;
  }

  private void call(Term callee, int open) {
    String name = callee.to == callee.from + 1 ? tokens.text(callee.from) : "";
    int arithmetic = findings.arithmetic.size();
    Term arguments = list(open);
    if (name.startsWith("__builtin_")) {
      // Some need constants.
      findings.arithmetic.subList(arithmetic, findings.arithmetic.size()).clear();
    }
    findings.unsequenced(callee, arguments);
    callee.absorb(arguments);
    callee.call();
    callee.callsFreely |= CNondetType.of(name).isEmpty() || variables.defined.contains(name);
  }
}
