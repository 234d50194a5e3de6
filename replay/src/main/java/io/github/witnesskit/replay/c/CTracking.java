package io.github.witnesskit.replay.c;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.Property;
import io.github.witnesskit.replay.c.CInsertions.Stratum;
import io.github.witnesskit.source.CExpansion;
import io.github.witnesskit.source.CExpansion.Arithmetic;
import io.github.witnesskit.source.CExpansion.Definition;
import io.github.witnesskit.source.CExpansion.Evaluation;
import io.github.witnesskit.source.CExpansion.Invocation;
import io.github.witnesskit.source.CExpansion.Piece;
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
final class CTracking {
  private static final String ATOMIC = "__VERIFIER_atomic_";

  private final CExpansion unit;
  private final CInsertions insertions;
  private final CTables tables;
  private final CLibrary library;
  private final Property property;
  private final Set<String> assumes;

  CTracking(
      CExpansion unit,
      CInsertions insertions,
      CTables tables,
      CLibrary library,
      Property property) {
    this.unit = unit;
    this.insertions = insertions;
    this.tables = tables;
    this.library = library;
    this.property = property;
    assumes = CAssumes.missingIn(unit, library);
  }

  /** The flag that tells whether a variable without an initialiser has been assigned. */
  static String flag(int variable) {
    return "__wk_assigned" + variable;
  }

  static String read(int variable, String reason, CTables tables) {
    return flag(variable) + " ? (void) 0 : " + tables.doubt(reason);
  }

  void insert() {
    unit.functions().forEach(this::function);
    unit.evaluations().forEach(this::evaluation);
    unit.calls().forEach(this::call);
    for (Arithmetic arithmetic : unit.arithmetic()) {
      // gcc would fold x + 1 > x to true, and never see the overflow.
      if (!unit.hasCompoundLiteral(arithmetic.span())
          && (!arithmetic.isConstant() || property.has(Property.Kind.NO_OVERFLOW))) {
        insertions.around(
            arithmetic.span(),
            Stratum.ARITHMETIC,
            "({__auto_type __wk_value = (",
            "); __wk_value;})");
      }
    }
  }

  private void function(Definition function) {
    String name = function.name();
    int start = function.body().start();
    if (property.errorFunctions().contains(name)) {
      insertions.atEntry(start, "__wk_error(" + tables.number(name) + ");");
    }
    insertions.atEntry(
        start, "int __wk_caller __attribute__((__cleanup__(__wk_return))) = __wk_call();");
    if (name.equals(ATOMIC + "begin") || name.equals(ATOMIC + "end")) {
      insertions.atEntry(start, name.endsWith("end") ? "__wk_atomic_end(0);" : "__wk_atomic();");
    } else if (name.startsWith(ATOMIC)) {
      insertions.atEntry(
          start, "int __wk_section __attribute__((__cleanup__(__wk_atomic_end))) = __wk_atomic();");
    }
    if (unit.neverReturning().contains(name)) {
      insertions.atExit(function, returnsAfterAll(name));
    }
    function
        .assigned()
        .forEach(variable -> insertions.atEntry(start, "char " + flag(variable) + " = 0;"));
    function
        .noResult()
        .ifPresent(reason -> insertions.atExit(function, tables.doubt(reason) + ";"));
    if (name.equals("main")) {
      for (Piece statement : unit.statements()) {
        boolean ends =
            statement.form() == Form.RETURN || statement.span().end() == function.body().end();
        if (ends
            && start < statement.span().start()
            && statement.span().end() <= function.body().end()) {
          insertions.before(statement, Stratum.LEAVING, "__wk_linger()");
        }
      }
    }
  }

  /** A compiler leaves out the code after such a call, so a run would fall into other code. */
  private String returnsAfterAll(String function) {
    return "__wk_give_up(" + tables.number(function + " returns, but is declared not to") + ");";
  }

  private void evaluation(Evaluation evaluation) {
    List<String> code = new ArrayList<>();
    code.add("__wk_step(" + tables.place(evaluation.place(), Optional.empty()) + ")");

    evaluation.outside().stream()
        .flatMap(name -> library.doubt(name, evaluation.place()).stream())
        .findFirst()
        .or(evaluation::doubt)
        .ifPresent(reason -> code.add(tables.doubt(reason)));
    evaluation.declared().forEach(variable -> code.add(flag(variable) + " = 0"));
    evaluation.reads().forEach((variable, reason) -> code.add(read(variable, reason, tables)));
    evaluation.writes().forEach(variable -> code.add(flag(variable) + " = 1"));
    if (evaluation.isUnsequenced()) {
      String reason =
          "the run may have undefined behaviour: a variable is changed and used at once"
              + CTables.describe(evaluation.place());
      code.add("__wk_give_up(" + tables.number(reason) + ")");
    }
    String all = String.join(", ", code);
    if (evaluation.statement().isPresent()) {
      insertions.before(evaluation.statement().get(), Stratum.STATEMENT, all);
    } else {
      insertions.around(evaluation.span(), Stratum.EVALUATION, "(" + all + ", ", ")");
    }
  }

  private void call(Invocation call) {
    String callee = call.callee();
    if (property.errorFunctions().contains(callee)) {
      int place = tables.place(call.place(), Optional.empty());
      insertions.around(call.span(), Stratum.SITE, "(__wk_step(" + place + "), ", ")");
    } else if (assumes.contains(callee)
        && unit.meaningOf(callee, call.span().start()) != Meaning.VARIABLE) {
      CAssumes.replace(call, unit, insertions, property, tables);
    } else if (library.inputs.containsKey(callee) || callee.equals("__VERIFIER_nondet_memory")) {
      int place = tables.place(call.place(), call.origin().map(Construct.Call.class::cast));
      CNondetType type = library.inputs.get(callee);
      boolean implicit =
          type != null && unit.meaningOf(callee, call.span().start()) != Meaning.FUNCTION;
      String declaration =
          implicit ? CSupport.abi(requireNonNull(type)) + " " + callee + "();" : "";
      declaration += unit.neverReturning().contains(callee) ? returnsAfterAll(callee) : "";
      // A block, since a compiler may interleave the operands of two commas.
      insertions.around(
          call.span(), Stratum.SITE, "({" + declaration + "__wk_site(" + place + ");", ";})");
    }
  }
}
