package io.github.witnesskit.source.c.expansion;

import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.c.CKeywords.Role;
import io.github.witnesskit.source.c.expansion.Variable.Storage;
import io.github.witnesskit.source.c.read.DeclaredType;
import io.github.witnesskit.source.c.read.Tokens;
import io.github.witnesskit.source.c.read.UnitReader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;

/** Reads the operands of a preprocessed expression, with their prefixes and postfixes. */
final class Operands {
  private static final Set<String> PREFIXES =
      Set.of(
          "+", "-", "!", "~", "*", "&", "&&", "++", "--", "__extension__", "__real__", "__imag__");
  private static final Set<String> FUNCTION_NAMES =
      Set.of("__func__", "__FUNCTION__", "__PRETTY_FUNCTION__");

  private final UnitReader reader;
  private final Tokens tokens;
  private final Variables variables;
  private final Findings findings;
  private final Operators operators;

  Operands(UnitReader reader, Variables variables, Findings findings, Operators operators) {
    this.reader = reader;
    tokens = reader.tokens();
    this.variables = variables;
    this.findings = findings;
    this.operators = operators;
  }

  /** Reads the operand that starts at a token, and ends before a limit. */
  Term read(int from, int limit) {
    Deque<Integer> prefixes = new ArrayDeque<>(0);
    int at = from;
    boolean unevaluated = false;
    for (; at < limit && isPrefix(at); at = tokens.after(at)) {
      unevaluated |= tokens.role(at) == Role.SIZEOF;
      prefixes.push(at);
    }
    Term term =
        at >= limit
            ? new Term(at, at)
            : unevaluated ? skip(at, limit) : postfixes(primary(at), limit);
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
    return PREFIXES.contains(tokens.text(at))
        || (isType(at) && !tokens.is(tokens.after(at), "{") && tokens.role(at - 1) != Role.SIZEOF);
  }

  private boolean isType(int open) {
    return tokens.is(open, "(") && reader.startsType(open + 1);
  }

  private Term skip(int from, int limit) {
    int at = tokens.after(from);
    while (at < limit) {
      if (tokens.is(at, ".") || tokens.is(at, "->")) {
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
        findings.doubtAddress(term.derived != null && term.derived.startsWith("*"));
        term.derived = term.derived == null ? null : "*" + term.derived;
      }
      case "(" -> cast(prefix, term);
      case "-" -> {
        if (term.to > prefix + 2 || !tokens.is(prefix + 1, Tokens.LITERAL)) {
          if (term.isConstant) {
            operators.mayFold(new Term(prefix + 1, term.to), true);
          }
          operators.mayFold(term, term.isConstant);
        }
      }
      case "__extension__" -> {}
      default -> term.derived = "";
    }
    term.variable = null;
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
      term.derived = reader.text().content().charAt(tokens.end(at) - 1) == '"' ? "[" : "";
    } else if (tokens.isName(at)) {
      name(term);
    } else if (tokens.is(at, "{") || isType(at)) {
      term.absorb(operators.list(tokens.is(at, "{") ? at : term.to)).derived = null;
    } else if (tokens.is(at, "(") && !tokens.is(at + 1, "{")) {
      term = operators.read(at + 1, term.to - 1);
      term.from = at;
      term.to = tokens.after(at);
    } else if (tokens.is(at, ":")) {
      term.to = at; // GNU C can leave out the middle of a conditional.
    } else {
      // The statements of ({ ... }) are evaluations of their own.
      findings.doubt(!tokens.is(at, "("), "replay does not understand the expression");
      term.to = tokens.is(at, "(") ? term.to : tokens.after(at + 1);
      term.calls = term.callsFreely = term.usesShared = true;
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
    term.derived = type.derived().isEmpty() && type.base().isEmpty() ? null : type.derived();
    if (type.isFunction()) {
      return;
    }
    term.variable = variable;
    term.isConstant = false;
    term.named.add(name);
    boolean local = variable.storage == Storage.AUTOMATIC || variable.storage == Storage.PARAMETER;
    term.usesShared = !local || variables.addressed.contains(name);
    findings.doubt(variable.isOfMain, "main's argument " + name + " is used");
    findings.doubt(
        variable.storage == Storage.AUTOMATIC
            && variable.valueFrom <= term.from
            && term.from < variable.valueTo,
        name + " is used in its own initialiser");
    boolean assigned = tokens.is(term.to, "=") && !tokens.is(term.from - 1, "*");
    if (variable.startsUnassigned() && !assigned) {
      findings.reads.add(variable);
    } else if (variable.startsUnassigned() && !findings.isConditional) {
      findings.writes.add(variable);
    }
  }

  private Term postfixes(Term term, int limit) {
    while (term.to < limit) {
      int at = term.to;
      findings.dereferences |= tokens.is(at, "[") || tokens.is(at, "->");
      switch (tokens.text(at)) {
        case "(" -> call(term, at);
        case "[" -> {
          Term index = operators.read(at + 1, tokens.after(at) - 1);
          findings.unsequenced(term, index);
          term.absorb(index).dereference();
        }
        case ".", "->" -> {
          findings.doubt(variables.inUnions.contains(tokens.text(++at)), "a union is used");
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
    Term arguments = operators.list(open);
    if (name.startsWith("__builtin_")) {
      // Some need constants.
      findings.arithmetic.subList(arithmetic, findings.arithmetic.size()).clear();
    }
    findings.unsequenced(callee, arguments);
    callee.absorb(arguments);
    String type = callee.derived;
    callee.derived =
        type == null || !type.contains("(") ? null : type.substring(type.indexOf('(') + 1);
    callee.isConstant = false;
    callee.calls = true;
    callee.callsFreely |= CNondetType.of(name).isEmpty() || variables.defined.contains(name);
  }
}
