package io.github.witnesskit.replay.c;

import io.github.witnesskit.InputException;
import io.github.witnesskit.expression.PureExpression;
import io.github.witnesskit.replay.run.Probe;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.source.CExpansion;
import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.SourceLine;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Writes the code with which a probe reports to the runtime and evaluates its conditions. */
final class CVisits {
  private static final Pattern SHORT_CIRCUIT = Pattern.compile("&&|\\|\\|");

  private final CExpansion unit;
  private final CInsertions insertions;
  private final CTables tables;
  private final CConditions conditions;
  private final CProofNames proof;
  private final List<Probe> probes;

  CVisits(
      CExpansion unit,
      CInsertions insertions,
      CTables tables,
      CConditions conditions,
      CProofNames proof,
      List<Probe> probes) {
    this.unit = unit;
    this.insertions = insertions;
    this.tables = tables;
    this.conditions = conditions;
    this.proof = proof;
    this.probes = probes;
  }

  /** The flag that tells whether a probe was visited before, in this call and run of its loop. */
  static String visited(int probe) {
    return "__wk_visited" + probe;
  }

  String visit(int probe, int offset) {
    return visit(probe, offset, "0, 0", List.of());
  }

  /**
   * An expression for one visit.
   *
   * @param offset where the names of its conditions are looked up
   * @param way the last two arguments of {@code __wk_visit}
   * @param parameters a condition that names one of these is not checked if that has changed
   */
  String visit(int probe, int offset, String way, List<String> parameters) {
    StringBuilder before = new StringBuilder();
    StringBuilder cases = new StringBuilder();
    StringBuilder after = new StringBuilder();
    for (int k = 0; k < probes.get(probe).conditions().size(); k++) {
      Check check = new Check(probe, k);
      try {
        if (conditions.isObservable(check)) {
          String code = condition(check, offset, parameters, before, after);
          cases.append(CInsertions.tag(check) + "case " + k + ":" + code + "break;");
        }
      } catch (InputException e) {
        conditions.unobservable.put(check, e.diagnostic().message());
      }
    }
    String own = CInsertions.tag(new Check(probe, Check.ALWAYS));
    String start = own + "({" + before + own + "__wk_visit(" + probe + ", " + way + ");";
    if (cases.isEmpty()) {
      return start + "(void) __wk_next();})" + CInsertions.UNTAGGED;
    }
    return start
        + "for (int __wk_asked; (__wk_asked = __wk_next()) >= 0;)"
        + "if (!__wk_setjmp(__wk_evaluate())) switch (__wk_asked) {"
        + cases
        + "}"
        + after
        + own
        + "(void) 0;})"
        + CInsertions.UNTAGGED;
  }

  /** An expression that gives ghosts their values. */
  String update(int probe, int offset) {
    Check whole = new Check(probe, Check.ALWAYS);
    int reason =
        tables.number(
            "a ghost's value is undefined"
                + CTables.describe(Optional.of(probes.get(probe).line())));
    StringBuilder code =
        new StringBuilder("({if (__wk_setjmp(__wk_evaluate())) __wk_give_up(" + reason + ");");
    try {
      for (int k = 0; k < probes.get(probe).conditions().size(); k++) {
        Check check = new Check(probe, k);
        String ghost = probes.get(probe).ghosts().get(k);
        if (!conditions.isObservable(check) || !proof.isGhost(ghost)) {
          throw CConditions.refusal("replay cannot update " + ghost);
        }
        PureExpression value = conditions.expanded(conditions.of(check).aside(), unit, offset);
        Set<String> names = namesOf(value);
        names.add(ghost);
        code.append(
            proof.declaring(
                names, ghost + " = (" + CConditions.textOf(value) + ");", unit, offset));
      }
    } catch (InputException e) {
      conditions.unobservable.put(whole, e.diagnostic().message());
    }
    return CInsertions.tag(whole) + code + "__wk_answer(1);})" + CInsertions.UNTAGGED;
  }

  private String condition(
      Check check, int offset, List<String> parameters, StringBuilder before, StringBuilder after)
      throws InputException {
    CConditions.Condition condition = conditions.of(check);
    PureExpression expression = conditions.expanded(condition.aside(), unit, offset);
    String at = CTables.describe(Optional.of(probes.get(check.probe()).line()));
    StringBuilder doubts = new StringBuilder();
    StringBuilder excuses = new StringBuilder();
    for (String name : expression.names()) {
      Meaning meaning = unit.meaningOf(name, offset);
      if (meaning == Meaning.UNDECLARED && !proof.isGhost(name)) {
        throw CConditions.refusal(name + " is not in scope");
      }
      unit.unassigned(name, offset)
          .ifPresent(
              variable ->
                  doubts.append(
                      CTracking.read(variable, name + at + " may have no value", tables) + ";"));
      if (meaning == Meaning.VARIABLE && !unit.isNumber(name, offset)) {
        doubts.append(
            tables.doubt("the constraint" + at + " may depend on an address or on unknown memory")
                + ";");
      }
      if (parameters.contains(name)) {
        String copy = "__wk_argument" + check.probe() + "_" + check.condition() + name;
        insertions.atEntry(
            offset,
            CInsertions.tag(check)
                + "__auto_type "
                + copy
                + " = "
                + name
                + ";"
                + CInsertions.UNTAGGED);
        excuses.append(copy + " != " + name + " || ");
      }
    }
    for (CConditions.Earlier earlier : condition.earlier()) {
      excuses.append(remember(check, earlier, offset, before, after));
    }
    return proof.declaring(
        namesOf(expression),
        doubts
            + "__wk_answer("
            + excuses
            + "!!("
            + withProgress(CConditions.textOf(expression), check)
            + "));",
        unit,
        offset);
  }

  /** Tells the search how many operands of {@code &&} and {@code ||} a run has got past. */
  private String withProgress(String condition, Check check) {
    Optional<SourceLine> line = Optional.of(probes.get(check.probe()).line());
    return condition.contains("\"")
        ? condition
        : SHORT_CIRCUIT
            .matcher(condition)
            .replaceAll(
                operator ->
                    (operator.group().equals("||") ? "|| !" : "&& ")
                        + ("__wk_reach(" + tables.place(line, Optional.empty()) + ") $0"));
  }

  /** Keeps a variable's earlier value. Returns a test, with its {@code ||}, for having none. */
  private String remember(
      Check check,
      CConditions.Earlier earlier,
      int offset,
      StringBuilder before,
      StringBuilder after)
      throws InputException {
    PureExpression operand = conditions.expanded(earlier.aside(), unit, offset);
    String name = CConditions.textOf(operand);
    if (!operand.names().equals(Set.of(name))) {
      throw CConditions.refusal("replay can keep the earlier value only of a variable");
    }
    String tag = CInsertions.tag(check);
    String type = "__typeof__((void) 0, " + name + ")";
    String noArray =
        "_Static_assert(__builtin_types_compatible_p("
            + type
            + ", __typeof__("
            + name
            + ")), \"an array\");";
    String copy = earlier.copy();
    if (earlier.atEntry()) {
      insertions.atEntry(
          offset, tag + noArray + type + " " + copy + " = " + name + ";" + CInsertions.UNTAGGED);
      return "";
    }
    // The copy is shared by all calls of the function, so it notes whose it is.
    String flag = visited(check.probe());
    before.append(
        tag + noArray + "static " + type + " " + copy + "; static void *" + copy + "_of;");
    after.append(
        tag + copy + " = " + name + "; " + copy + "_of = &" + flag + "; " + flag + " = 1;");
    return "!" + flag + " || " + copy + "_of != &" + flag + " || ";
  }

  private static Set<String> namesOf(PureExpression expression) {
    Set<String> names = new LinkedHashSet<>(expression.names());
    names.addAll(expression.predicates());
    return names;
  }
}
