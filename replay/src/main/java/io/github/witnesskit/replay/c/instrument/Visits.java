package io.github.witnesskit.replay.c.instrument;

import io.github.witnesskit.InputException;
import io.github.witnesskit.replay.c.expansion.Closed;
import io.github.witnesskit.replay.c.expansion.Expansion;
import io.github.witnesskit.replay.c.expansion.Expansion.Definition;
import io.github.witnesskit.replay.c.runtime.Tables;
import io.github.witnesskit.replay.run.Instrumentation.Purpose;
import io.github.witnesskit.replay.run.Probe;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.expression.PureExpression;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * Writes the expression with which a probe reports to the runtime and evaluates its conditions.
 * {@link Instrumenter} shows a whole one. An offset is where the names of the conditions are looked
 * up.
 */
final class Visits {

  /** The last two arguments of {@code __wk_visit}, at a probe that is no branch. */
  private static final String NO_WAY = "0, 0";

  private static final String SHOW_BY_TYPE =
      "_Bool:__wk_show_signed,char:__wk_show_signed,signed char:__wk_show_signed,"
          + "short:__wk_show_signed,int:__wk_show_signed,long:__wk_show_signed,"
          + "long long:__wk_show_signed,unsigned char:__wk_show_unsigned,"
          + "unsigned short:__wk_show_unsigned,unsigned:__wk_show_unsigned,"
          + "unsigned long:__wk_show_unsigned,unsigned long long:__wk_show_unsigned,"
          + "float:__wk_show_real,double:__wk_show_real,default:__wk_show_nothing";

  /** Code that each visit runs before and after its conditions, to keep earlier values. */
  private record Bookkeeping(StringBuilder before, StringBuilder after) {}

  private final Expansion unit;
  private final Insertions insertions;
  private final Tables tables;
  private final Conditions conditions;
  private final ProofNames proof;
  private final List<Probe> probes;
  private final Purpose purpose;

  Visits(
      Expansion unit,
      Insertions insertions,
      Tables tables,
      Conditions conditions,
      ProofNames proof,
      List<Probe> probes,
      Purpose purpose) {
    this.purpose = purpose;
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
    return write(probe, offset, NO_WAY, List.of());
  }

  /** A visit that starts with {@code __wk_visit(3, __wk_way, FLAGS)}. */
  String visitBranch(int probe, int offset, String flags) {
    return write(probe, offset, "__wk_way, " + flags, List.of());
  }

  /** A visit at a function's end. A condition that names a changed parameter is not checked. */
  String visitExit(int probe, Definition function) {
    return write(probe, function.body().start(), NO_WAY, function.parameters());
  }

  /** Without conditions it is just {@code ({ __wk_visit(3, 0, 0); (void) __wk_next(); })}. */
  private String write(int probe, int offset, String way, List<String> parameters) {
    Bookkeeping bookkeeping = new Bookkeeping(new StringBuilder(), new StringBuilder());
    StringBuilder cases = new StringBuilder();
    for (int k = 0; k < probes.get(probe).conditions().size(); k++) {
      Check check = new Check(probe, k);
      if (!conditions.isObservable(check)) {
        continue;
      }
      try {
        String code = answer(check, offset, parameters, bookkeeping);
        cases.append(Tags.of(check) + "case " + k + ":" + listen() + code + mute() + "break;");
      } catch (InputException e) {
        conditions.unobservable.put(check, e.diagnostic().message());
      }
    }
    String tag = Tags.of(probe);
    String start =
        tag + "({" + bookkeeping.before + tag + "__wk_visit(" + probe + ", " + way + ");";
    if (cases.isEmpty()) {
      return start + "(void) __wk_next();})" + Tags.END;
    }
    String loop = "for (int __wk_asked; (__wk_asked = __wk_next()) >= 0;)";
    String choice = "if (!__wk_setjmp(__wk_evaluate())) switch (__wk_asked) {" + cases + "}";
    String end = listen() + bookkeeping.after + tag + "(void) 0;})";
    return start + mute() + loop + choice + end + Tags.END;
  }

  /** Keeps the probe's own tests from the search, which is to see only those of the conditions. */
  private String mute() {
    return purpose == Purpose.SEARCH ? "__wk_mute();" : "";
  }

  private String listen() {
    return purpose == Purpose.SEARCH ? "__wk_listen();" : "";
  }

  /**
   * An expression that gives ghosts their values. The answer only ends the evaluation. For {@code g
   * = g + 1}:
   *
   * <pre>{@code
   * ({ if (__wk_setjmp(__wk_evaluate())) __wk_give_up(4); { g = (g + 1); } __wk_answer(1); })
   * }</pre>
   */
  String update(int probe, int offset) {
    Check whole = new Check(probe, Check.ALWAYS);
    int reason =
        tables.number(
            "a ghost's value is undefined"
                + Tables.describe(Optional.of(probes.get(probe).line())));
    StringBuilder code =
        new StringBuilder("({if (__wk_setjmp(__wk_evaluate())) __wk_give_up(" + reason + ");");
    try {
      for (int k = 0; k < probes.get(probe).conditions().size(); k++) {
        Check check = new Check(probe, k);
        String ghost = probes.get(probe).ghosts().get(k);
        if (!conditions.isObservable(check) || !proof.isGhost(ghost)) {
          throw Conditions.refusal("replay cannot update " + ghost);
        }
        PureExpression value = conditions.expanded(conditions.of(check).aside(), unit, offset);
        Set<String> names = namesOf(value);
        names.add(ghost);
        code.append(
            proof.declaring(names, ghost + " = (" + Conditions.textOf(value) + ");", unit, offset));
      }
    } catch (InputException e) {
      conditions.unobservable.put(whole, e.diagnostic().message());
    }
    return Tags.of(whole) + code + "__wk_answer(1);})" + Tags.END;
  }

  /**
   * The body of one case. Doubts come first, and then the answer. That is true without a look at
   * the condition if an excuse holds, such as that there is no earlier value yet.
   *
   * <pre>{@code
   * { __wk_doubt(5); __wk_answer(EXCUSE || EXCUSE || !!(*p > 0)); }
   * }</pre>
   */
  private String answer(Check check, int offset, List<String> parameters, Bookkeeping bookkeeping)
      throws InputException {
    Conditions.Condition condition = conditions.of(check);
    PureExpression expression = conditions.expanded(condition.aside(), unit, offset);
    StringBuilder doubts = new StringBuilder();
    List<String> alternatives = new ArrayList<>();
    for (String name : expression.names()) {
      doubts.append(doubtsAbout(name, check, offset));
      if (parameters.contains(name)) {
        alternatives.add(hasChanged(name, check, offset));
      }
    }
    if (!unit.isClosedConstraint(Conditions.textOf(expression), offset)) {
      String at = Tables.describe(Optional.of(probes.get(check.probe()).line()));
      doubts.append(Tracking.doubt(Closed.lacks("the constraint") + at, tables) + ";");
    }
    for (Conditions.Earlier earlier : condition.earlier()) {
      String variable = variableOf(earlier, offset);
      if (earlier.moment() == Conditions.Moment.ENTRY) {
        keepFromEntry(variable, earlier.copy(), check, offset);
      } else {
        alternatives.addAll(keepFromLatestVisit(variable, earlier.copy(), check, bookkeeping));
      }
    }
    alternatives.add("!!(" + Conditions.textOf(expression) + ")");
    String code = doubts + "__wk_answer(" + String.join(" || ", alternatives) + ");";
    return proof.declaring(
        namesOf(expression), code + showVariables(check, expression, offset), unit, offset);
  }

  /**
   * Reports the numbers that a condition reads. Their names go by number.
   *
   * <pre>{@code
   * _Generic(x, int: __wk_show_signed, ..., default: __wk_show_nothing)(4, x);
   * }</pre>
   */
  private String showVariables(Check check, PureExpression expanded, int offset) {
    StringBuilder code = new StringBuilder();
    for (String name : probes.get(check.probe()).variablesOf(check.condition())) {
      boolean isResult = name.equals(Probe.RESULT);
      String variable = isResult ? Conditions.RESULT : name;
      boolean mayBeNumber = isResult || proof.isGhost(name) || unit.isNumber(name, offset);
      if (mayBeNumber && expanded.operands().contains(variable)) {
        code.append(
            "_Generic(%s,%s)(%d,%1$s);".formatted(variable, SHOW_BY_TYPE, tables.number(name)));
      }
    }
    return code.toString();
  }

  /** Statements that leave the run open, if a name may have another value in another run. */
  private String doubtsAbout(String name, Check check, int offset) throws InputException {
    Meaning meaning = unit.meaningOf(name, offset);
    if (meaning == Meaning.UNDECLARED && !proof.isGhost(name)) {
      throw Conditions.refusal(name + " is not in scope");
    }
    String at = Tables.describe(Optional.of(probes.get(check.probe()).line()));
    String doubts = "";
    OptionalInt unassigned = unit.unassigned(name, offset);
    if (unassigned.isPresent()) {
      doubts +=
          Tracking.read(unassigned.getAsInt(), name + at + " may have no value", tables) + ";";
    }
    if (meaning == Meaning.VARIABLE && !unit.isClosedNumber(name, offset)) {
      doubts +=
          Tracking.doubt(
                  "the constraint" + at + " may depend on an address or on unknown memory", tables)
              + ";";
    }
    return doubts;
  }

  /** The excuse {@code __wk_argument3_0v != v}, with a copy of v from the function's entry. */
  private String hasChanged(String parameter, Check check, int offset) {
    String copy = "__wk_argument" + check.probe() + "_" + check.condition() + parameter;
    insertions.atEntry(
        offset, Tags.of(check) + "__auto_type " + copy + " = " + parameter + ";" + Tags.END);
    return copy + " != " + parameter;
  }

  /** The x of {@code \at(x, Pre)}. */
  private String variableOf(Conditions.Earlier earlier, int offset) throws InputException {
    PureExpression operand = conditions.expanded(earlier.aside(), unit, offset);
    String name = Conditions.textOf(operand);
    if (!operand.names().equals(Set.of(name))) {
      throw Conditions.refusal("replay can keep the earlier value only of a variable");
    }
    return name;
  }

  /** Starts the function with {@code __typeof__((void) 0, x) __wk_earlier2 = x;}. */
  private void keepFromEntry(String variable, String copy, Check check, int offset) {
    String declaration = typeOf(variable) + " " + copy + " = " + variable + ";";
    insertions.atEntry(offset, Tags.of(check) + assertNoArray(variable) + declaration + Tags.END);
  }

  /**
   * Has each visit keep a variable for the next, and returns the excuses for having no such value.
   * All calls of the function share the copy, so it notes whose it is.
   *
   * <pre>{@code
   * static __typeof__((void) 0, x) __wk_earlier2; static void *__wk_earlier2_of;
   * ... __wk_answer(!__wk_visited3 || __wk_earlier2_of != &__wk_visited3 || ...); ...
   * __wk_earlier2 = x; __wk_earlier2_of = &__wk_visited3; __wk_visited3 = 1;
   * }</pre>
   */
  private static List<String> keepFromLatestVisit(
      String variable, String copy, Check check, Bookkeeping bookkeeping) {
    String visited = visited(check.probe());
    String owner = copy + "_of";
    bookkeeping
        .before
        .append(Tags.of(check))
        .append(assertNoArray(variable))
        .append("static %s %s; static void *%s;".formatted(typeOf(variable), copy, owner));
    bookkeeping
        .after
        .append(Tags.of(check))
        .append("%s = %s; %s = &%s; %s = 1;".formatted(copy, variable, owner, visited, visited));
    return List.of("!" + visited, owner + " != &" + visited);
  }

  /** The comma drops a {@code const}, and turns an array into a pointer. */
  private static String typeOf(String variable) {
    return "__typeof__((void) 0, " + variable + ")";
  }

  /**
   * The copy of {@code int a[3]} would only point to it, so the compiler must refuse that check.
   */
  private static String assertNoArray(String variable) {
    return "_Static_assert(__builtin_types_compatible_p(%s, __typeof__(%s)), \"an array\");"
        .formatted(typeOf(variable), variable);
  }

  private static Set<String> namesOf(PureExpression expression) {
    Set<String> names = new LinkedHashSet<>(expression.names());
    names.addAll(expression.predicates());
    return names;
  }
}
