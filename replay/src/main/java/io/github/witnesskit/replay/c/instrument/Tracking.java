package io.github.witnesskit.replay.c.instrument;

import io.github.witnesskit.Property;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.replay.c.expansion.Expansion;
import io.github.witnesskit.replay.c.expansion.Expansion.Arithmetic;
import io.github.witnesskit.replay.c.expansion.Expansion.Definition;
import io.github.witnesskit.replay.c.expansion.Expansion.Evaluation;
import io.github.witnesskit.replay.c.expansion.Expansion.Invocation;
import io.github.witnesskit.replay.c.expansion.Expansion.Piece;
import io.github.witnesskit.replay.c.expansion.Expansion.Restricted;
import io.github.witnesskit.replay.c.expansion.Expansion.Span;
import io.github.witnesskit.replay.c.instrument.Insertions.Stratum;
import io.github.witnesskit.replay.c.runtime.Tables;
import io.github.witnesskit.replay.run.Instrumentation.Purpose;
import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.Scope.Meaning;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Makes a unit tell the runtime where it is, which nondet call it makes, and whether it does
 * anything that leaves the run open.
 */
final class Tracking {
  private static final String ATOMIC = "__VERIFIER_atomic_";

  /** Only a signed integer can overflow. A pointer or a struct must compile here too. */
  private static final String RESULT_AND_LIMIT =
      "__wk_near_limit(_Generic(__wk_value, int: __wk_value, long: __wk_value, long long: __wk_value, default: 0),"
          + " _Generic(__wk_value, int: ~0U / 2, long: ~0UL / 2, long long: ~0ULL / 2, default: 0));";

  private final Expansion unit;
  private final Insertions insertions;
  private final Tables tables;
  private final OutsideNames outside;
  private final Property property;
  private final DataModel model;
  private final Purpose purpose;
  private final Set<String> assumes;

  Tracking(
      Expansion unit,
      Insertions insertions,
      Tables tables,
      OutsideNames outside,
      Property property,
      DataModel model,
      Purpose purpose) {
    this.model = model;
    this.purpose = purpose;
    this.unit = unit;
    this.insertions = insertions;
    this.tables = tables;
    this.outside = outside;
    this.property = property;
    assumes = Assumes.missingIn(unit, outside);
  }

  /** The flag that tells whether a variable without an initialiser has been assigned. */
  static String flag(int variable) {
    return "__wk_assigned" + variable;
  }

  /** {@code __wk_doubt(5)}, which notes why another run may differ, and so leaves this one open. */
  static String doubt(String reason, Tables tables) {
    return "__wk_doubt(" + tables.number(reason) + ")";
  }

  /** For a use of x after {@code int x;}: {@code __wk_assigned0 ? (void) 0 : __wk_doubt(5)}. */
  static String read(int variable, String reason, Tables tables) {
    return flag(variable) + " ? (void) 0 : " + doubt(reason, tables);
  }

  void insert(Optional<Lifetimes> lifetimes) {
    unit.functions().forEach(this::function);
    unit.evaluations().forEach(evaluation -> evaluation(evaluation, lifetimes));
    unit.calls().forEach(this::call);
    unit.arithmetic().forEach(this::keepFromFolding);
    lifetimes.ifPresent(Lifetimes::insert);
  }

  /**
   * gcc would fold {@code x + 1 > x} to true, and never see the overflow. It does not fold {@code
   * ({ __auto_type __wk_value = (x + 1); __wk_value; }) > x}.
   */
  private void keepFromFolding(Arithmetic arithmetic) {
    boolean foldingIsHarmless = arithmetic.isConstant() && !property.has(Property.Kind.NO_OVERFLOW);
    String comparison = comparisonWithLimit(arithmetic);
    boolean needsNoCode = foldingIsHarmless && comparison.isEmpty();
    if (needsNoCode || unit.hasCompoundLiteral(arithmetic.span())) {
      return;
    }
    String close = ");" + comparison + " __wk_value;})";
    insertions.around(arithmetic.span(), Stratum.ARITHMETIC, "({__auto_type __wk_value = (", close);
  }

  /**
   * Tells the search how near a value is to a fault, which the sanitizers' own tests do not.
   *
   * <pre>{@code
   * a[i]     __wk_index(__wk_value, sizeof a / sizeof *a);
   * x + y    __wk_near_limit(__wk_value, INT_MAX);
   * }</pre>
   */
  private String comparisonWithLimit(Arithmetic arithmetic) {
    if (purpose != Purpose.SEARCH) {
      return "";
    }
    if (arithmetic.array().isPresent() && property.has(Property.Kind.VALID_DEREF)) {
      return "__wk_index((long long) __wk_value, sizeof %s / (sizeof *%1$s ?: 1));"
          .formatted(arithmetic.array().get());
    }
    boolean mayOverflow = property.has(Property.Kind.NO_OVERFLOW) && !arithmetic.isConstant();
    return mayOverflow ? RESULT_AND_LIMIT : "";
  }

  /**
   * Each function gives its caller's place back when it returns. The error function first calls
   * {@code __wk_error}.
   *
   * <pre>{@code
   * int f(void) { int x; ... }
   *
   * int f(void) {
   *   int __wk_caller __attribute__((__cleanup__(__wk_return))) = __wk_call();
   *   char __wk_assigned0 = 0;  // x has no value yet
   *   { int x; ... }
   *   __wk_doubt(5);            // it got here without a result
   * }
   * }</pre>
   */
  private void function(Definition function) {
    String name = function.name();
    int start = function.body().start();
    if (property.errorFunctions().contains(name)) {
      insertions.atEntry(start, "__wk_error(" + tables.number(name) + ");");
    }
    insertions.atEntry(
        start, "int __wk_caller __attribute__((__cleanup__(__wk_return))) = __wk_call();");
    if (name.startsWith(ATOMIC)) {
      insertions.atEntry(start, atomicSection(name));
    }
    if (unit.neverReturning().contains(name)) {
      insertions.atExit(function, returnsAfterAll(name));
    }
    for (int variable : function.assigned()) {
      insertions.atEntry(start, "char " + flag(variable) + " = 0;");
    }
    if (purpose == Purpose.CHECK) {
      requireDistinctPointers(function);
    }
    function.noResult().ifPresent(reason -> endWithoutResult(function, reason));
    if (name.equals("main")) {
      lingerBeforeEnd(function.body());
    }
  }

  /**
   * No sanitizer sees that {@code f(&x, &x)} breaks {@code restrict}. Two pointers that only read
   * may be equal.
   *
   * <pre>{@code
   * void f(int *restrict p, int *restrict q) { if (p && (void *) p == q) __wk_give_up(5); ... }
   * }</pre>
   */
  private void requireDistinctPointers(Definition function) {
    List<Restricted> pointers = function.restricted();
    for (int i = 0; i < pointers.size(); i++) {
      Restricted one = pointers.get(i);
      for (Restricted other : pointers.subList(i + 1, pointers.size())) {
        if (one.pointsToConst() && other.pointsToConst()) {
          continue;
        }
        String reason =
            "the run may have undefined behaviour: %s gets the same pointer for %s and %s, which are restrict"
                .formatted(function.name(), one.name(), other.name());
        insertions.atEntry(
            function.body().start(),
            "if (%s && (void *) %1$s == %s) __wk_give_up(%s);"
                .formatted(one.name(), other.name(), tables.number(reason)));
      }
    }
  }

  /** If {@code int f(void) {}} ends, {@code f();} is fine, but {@code x = f();} is undefined. */
  private void endWithoutResult(Definition function, String reason) {
    if (outside.isResultUsed(function.name())) {
      String undefined = "the run may have undefined behaviour: " + reason;
      insertions.atExit(function, "__wk_give_up(" + tables.number(undefined) + ");");
    } else {
      insertions.atExit(function, doubt(reason, tables) + ";");
    }
  }

  /** Any other such function, as {@code __VERIFIER_atomic_swap}, is atomic until it returns. */
  private static String atomicSection(String function) {
    return switch (function) {
      case ATOMIC + "begin" -> "__wk_atomic();";
      case ATOMIC + "end" -> "__wk_atomic_end(0);";
      default -> "int __wk_section __attribute__((__cleanup__(__wk_atomic_end))) = __wk_atomic();";
    };
  }

  /** Other threads get their turns before main ends: {@code __wk_linger(); return 0;}. */
  private void lingerBeforeEnd(Span main) {
    for (Piece statement : unit.statements()) {
      Span span = statement.span();
      boolean isInMain = main.start() < span.start() && span.end() <= main.end();
      boolean leaves = statement.form() == Form.RETURN || span.end() == main.end();
      if (isInMain && leaves) {
        insertions.before(statement, Stratum.LEAVING, "__wk_linger()");
      }
    }
  }

  /** A compiler leaves out the code after such a call, so a run would fall into other code. */
  private String returnsAfterAll(String function) {
    return "__wk_give_up(" + tables.number(function + " returns, but is declared not to") + ");";
  }

  /**
   * Notes the place, and what leaves the run open. After {@code int x;}:
   *
   * <pre>{@code
   * x = rand();    __wk_step(12), __wk_doubt(5), __wk_assigned0 = 1; x = rand();
   * while (x)      while ((__wk_step(13), __wk_assigned0 ? (void) 0 : __wk_doubt(6), x))
   * }</pre>
   */
  private void evaluation(Evaluation evaluation, Optional<Lifetimes> lifetimes) {
    List<String> code = new ArrayList<>();
    lifetimes.ifPresent(tracked -> code.addAll(tracked.before(evaluation)));
    code.add("__wk_step(" + tables.place(evaluation.place(), Optional.empty()) + ")");

    if (purpose == Purpose.CHECK) {
      addDoubts(evaluation, code);
    }
    if (evaluation.isUnsequenced()) {
      String reason =
          "the run may have undefined behaviour: an object is changed and used at once"
              + Tables.describe(evaluation.place());
      code.add("__wk_give_up(" + tables.number(reason) + ")");
    }
    for (String name : evaluation.outside()) {
      if (outside.belongsToReplay(name)) {
        String reason = name + Tables.describe(evaluation.place()) + " is part of replay's build";
        code.add("__wk_give_up(" + tables.number(reason) + ")");
      }
    }
    String all = String.join(", ", code);
    if (evaluation.statement().isPresent()) {
      insertions.before(evaluation.statement().get(), Stratum.STATEMENT, all);
    } else {
      insertions.around(evaluation.span(), Stratum.EVALUATION, "(" + all + ", ", ")");
    }
  }

  /** The search has no use for these, and would take the tests of the flags for the program's. */
  private void addDoubts(Evaluation evaluation, List<String> code) {
    evaluation.outside().stream()
        .flatMap(name -> outside.doubt(name, evaluation.place()).stream())
        .findFirst()
        .or(evaluation::doubt)
        .ifPresent(reason -> code.add(doubt(reason, tables)));
    evaluation.declared().forEach(variable -> code.add(flag(variable) + " = 0"));
    evaluation.reads().forEach((variable, reason) -> code.add(read(variable, reason, tables)));
    evaluation.writes().forEach(variable -> code.add(flag(variable) + " = 1"));
  }

  /** A call of the error function notes its own place: {@code (__wk_step(12), reach_error())}. */
  private void call(Invocation call) {
    String callee = call.callee();
    if (property.errorFunctions().contains(callee)) {
      int place = tables.place(call.place(), Optional.empty());
      insertions.around(call.span(), Stratum.SITE, "(__wk_step(" + place + "), ", ")");
    } else if (assumes.contains(callee) && meaningOfCallee(call) != Meaning.VARIABLE) {
      Assumes.replace(call, unit, insertions, property, tables);
    } else if (outside.inputs.containsKey(callee) || callee.equals("__VERIFIER_nondet_memory")) {
      nondetCall(call);
    } else if (outside.undefined.contains(callee) && OutsideNames.canTakeNumber(call)) {
      undefinedCall(call);
    }
  }

  /**
   * A function that nobody defines may return any number. The call of its stub stays, for the sake
   * of its arguments.
   *
   * <pre>{@code
   * (probe(x), ({ (short) (__wk_outside_site(12, IS_USED) ? __wk_integer(TYPE, 16, 1) : 0); }))
   * }</pre>
   */
  private void undefinedCall(Invocation call) {
    CNondetType type = call.number().orElseThrow();
    int place = tables.place(call.place(), call.origin().map(Construct.Call.class::cast));
    String takes = "__wk_outside_site(" + place + ", " + Tables.flag(!call.isUnused()) + ")";
    String result = "(" + type + ") (" + takes + " ? " + StandIns.input(type, model) + " : 0)";
    insertions.around(call.span(), Stratum.SITE, "(", ", ({" + result + ";}))");
  }

  /**
   * Tells the runtime which nondet call comes next. The declaration is only for a program that has
   * none. It is a block, since a compiler may interleave the operands of two commas.
   *
   * <pre>{@code
   * ({ long __VERIFIER_nondet_long(); __wk_site(12); __VERIFIER_nondet_long(); })
   * }</pre>
   */
  private void nondetCall(Invocation call) {
    String callee = call.callee();
    int place = tables.place(call.place(), call.origin().map(Construct.Call.class::cast));
    StringBuilder open = new StringBuilder("({");
    CNondetType type = outside.inputs.get(callee);
    if (type != null && meaningOfCallee(call) != Meaning.FUNCTION) {
      open.append(StandIns.abi(type) + " " + callee + "();");
    }
    if (unit.neverReturning().contains(callee)) {
      open.append(returnsAfterAll(callee));
    }
    insertions.around(call.span(), Stratum.SITE, open + "__wk_site(" + place + ");", ";})");
  }

  private Meaning meaningOfCallee(Invocation call) {
    return unit.meaningOf(call.callee(), call.span().start());
  }
}
