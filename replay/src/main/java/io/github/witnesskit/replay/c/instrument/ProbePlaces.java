package io.github.witnesskit.replay.c.instrument;

import io.github.witnesskit.replay.c.expansion.Expansion;
import io.github.witnesskit.replay.c.expansion.Expansion.Choice;
import io.github.witnesskit.replay.c.expansion.Expansion.Definition;
import io.github.witnesskit.replay.c.expansion.Expansion.Evaluation;
import io.github.witnesskit.replay.c.expansion.Expansion.Invocation;
import io.github.witnesskit.replay.c.expansion.Expansion.Piece;
import io.github.witnesskit.replay.c.expansion.Expansion.Setting;
import io.github.witnesskit.replay.c.expansion.Expansion.Span;
import io.github.witnesskit.replay.c.instrument.Insertions.Stratum;
import io.github.witnesskit.replay.run.Probe;
import io.github.witnesskit.replay.run.Probe.Kind;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.source.expression.Keyword;
import io.github.witnesskit.source.expression.PureExpression;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Puts each probe around the parts of a unit that its construct has become. In the samples, {@code
 * VISIT} is the expression that {@link Visits} writes.
 */
final class ProbePlaces {
  /** What may keep the rest of an expression from being evaluated. */
  private static final Pattern MAY_SKIP = Pattern.compile("[?{]|&&|\\|\\|");

  private static final String RESULT = Conditions.RESULT;

  private final Expansion unit;
  private final Insertions insertions;
  private final Conditions conditions;
  private final Visits visits;
  private final List<Probe> probes;
  private final Map<Construct, Map<Kind, Integer>> byConstruct = new HashMap<>();
  private final NavigableMap<Integer, Evaluation> evaluations = new TreeMap<>();
  private final NavigableMap<Integer, Invocation> callsByEnd = new TreeMap<>();
  private final Set<Integer> placed = new HashSet<>();

  /** The offsets of the braces that open functions. */
  private final Set<Integer> bodies = new HashSet<>();

  ProbePlaces(
      Expansion unit,
      Insertions insertions,
      Conditions conditions,
      Visits visits,
      List<Probe> probes) {
    this.unit = unit;
    this.insertions = insertions;
    this.conditions = conditions;
    this.visits = visits;
    this.probes = probes;

    for (int i = 0; i < probes.size(); i++) {
      Probe probe = probes.get(i);
      if (probe.construct().isPresent() && conditions.isObservable(new Check(i, Check.ALWAYS))) {
        byConstruct
            .computeIfAbsent(probe.construct().get(), key -> new HashMap<>())
            .put(probe.kind(), i);
      }
    }
    unit.evaluations().forEach(each -> evaluations.put(each.span().start(), each));
    unit.calls().forEach(each -> callsByEnd.put(each.span().end(), each));
    unit.functions().forEach(each -> bodies.add(each.body().start()));
  }

  /** Returns the probes that have found a place in this unit. */
  Set<Integer> insert() {
    for (Piece statement : unit.statements()) {
      for (Construct origin : statement.origins()) {
        beforeStatement(statement, Optional.of(origin));
        afterStatement(statement, Optional.of(origin));
      }
    }
    unit.branches().forEach(this::branch);
    unit.calls().forEach(this::call);
    unit.functions().forEach(this::function);
    return placed;
  }

  /** The probe of a kind at a construct, if there is one. It then counts as placed. */
  private OptionalInt takeProbe(Optional<Construct> origin, Kind kind) {
    OptionalInt probe = probeAt(origin, kind);
    probe.ifPresent(placed::add);
    return probe;
  }

  /** Leaves out the probes of some kinds at a construct. */
  private void refuse(Optional<Construct> origin, Kind... kinds) {
    for (Kind kind : kinds) {
      probeAt(origin, kind)
          .ifPresent(
              probe ->
                  conditions.unobservable.put(
                      new Check(probe, Check.ALWAYS), "no probe fits there"));
    }
  }

  private OptionalInt probeAt(Optional<Construct> origin, Kind kind) {
    return origin
        .map(byConstruct::get)
        .map(kinds -> kinds.get(kind))
        .map(OptionalInt::of)
        .orElse(OptionalInt.empty());
  }

  /** {@code y = x;} becomes {@code VISIT; y = x;}. A function's body is visited on entry. */
  private void beforeStatement(Piece statement, Optional<Construct> origin) {
    int start = statement.span().start();
    OptionalInt probe = takeProbe(origin, Kind.BEFORE);
    if (probe.isEmpty()) {
      return;
    }
    declareVisited(probe.getAsInt(), start);
    String visit = visits.visit(probe.getAsInt(), start);
    if (bodies.contains(start)) {
      insertions.atEntry(start, visit + ";");
    } else {
      insertions.before(statement, Stratum.BEFORE, visit);
    }
  }

  /**
   * Any update of ghosts comes first, and then the visit.
   *
   * <pre>{@code
   * y = x;                  y = x; VISIT;
   * if (c) y = x;           if (c) { y = x; VISIT; }
   * for (int i = 0;;) {}    for (int i = 0, *__wk_after = (VISIT, (void *) 0);;) {}
   * }</pre>
   */
  private void afterStatement(Piece statement, Optional<Construct> origin) {
    if (!hasRoomAfter(statement, origin)) {
      refuse(origin, Kind.UPDATE, Kind.AFTER);
      return;
    }
    Span span = statement.span();
    // After "int y = x;" a condition may name y.
    int offset = statement.form() == Form.DECLARATION ? span.end() : span.start();
    List<String> code = new ArrayList<>();
    takeProbe(origin, Kind.UPDATE).ifPresent(probe -> code.add(visits.update(probe, offset)));
    takeProbe(origin, Kind.AFTER).ifPresent(probe -> code.add(visits.visit(probe, offset)));
    if (code.isEmpty()) {
      return;
    }
    String all = String.join(", ", code);
    switch (statement.setting()) {
      case CLAUSE -> {
        Span withoutSemicolon = new Span(span.start(), span.end() - 1);
        insertions.around(
            withoutSemicolon, Stratum.AFTER, "", ", *__wk_after = (" + all + ", (void *) 0)");
      }
      case GOVERNED -> insertions.around(span, Stratum.AFTER, "{", all + ";}");
      default -> insertions.around(span, Stratum.AFTER, "", all + ";");
    }
  }

  private boolean hasRoomAfter(Piece statement, Optional<Construct> origin) {
    boolean isSimple = statement.form() == Form.DECLARATION || statement.form() == Form.EXPRESSION;
    // In "({ f(); x + 1; })", code after the last statement would take the place of its value.
    boolean givesValue = statement.setting() == Setting.VALUE;
    return isSimple && !givesValue && !isContinuedByMacro(statement, origin);
  }

  /** As the first of the three statements that {@code SWAP(a, b);} has become. */
  private boolean isContinuedByMacro(Piece statement, Optional<Construct> origin) {
    Map.Entry<Integer, Evaluation> next = evaluations.ceilingEntry(statement.span().end());
    if (next == null) {
      return false;
    }
    SourceLine place = next.getValue().place().orElse(null);
    if (place == null) {
      return false;
    }
    return origin
        .filter(own -> own.file().equals(place.file()))
        .filter(own -> own.range().contains(place.character().orElseThrow().offset()))
        .isPresent();
  }

  /** Whether a probe has a condition such as {@code x < \at(x, LastPrev)}. */
  private boolean looksAtEarlierVisit(int probe) {
    return probes.get(probe).conditions().stream()
        .map(PureExpression::keywords)
        .anyMatch(
            used -> used.contains(Keyword.AT_ANY_PREV) || used.contains(Keyword.AT_LAST_PREV));
  }

  /** Starts the function with {@code char __wk_visited3 = 0;}, if probe 3 needs that. */
  private void declareVisited(int probe, int offset) {
    if (looksAtEarlierVisit(probe)) {
      insertions.atEntry(offset, "char " + Visits.visited(probe) + " = 0;");
    }
  }

  /**
   * A loop's probe is visited before the controlling expression, and a branch's after it, with the
   * way that it goes. {@code __wk_hold} lets a thread wait for its segment before it reads
   * anything.
   *
   * <pre>{@code
   * while (i < n)    while (VISIT, i < n)
   * for (;;)         for (; __wk_step(0), VISIT, 1;)
   * if (x > 0)       if (({ __wk_hold(3); __auto_type __wk_way = !!(x > 0); VISIT; __wk_way; }))
   * switch (c)       switch (({ __wk_hold(3); __auto_type __wk_way = +(c); VISIT; __wk_way; }))
   * }</pre>
   */
  private void branch(Choice choice) {
    Span span = choice.condition();
    String open = "";
    String close = "";
    OptionalInt loop = takeProbe(choice.loop(), Kind.LOOP);
    if (loop.isPresent()) {
      open = loopVisit(choice, loop.getAsInt()) + ", ";
    }
    OptionalInt branch = takeBranchProbe(choice);
    if (branch.isPresent()) {
      int probe = branch.getAsInt();
      String conversion = choice.isSwitch() ? "+(" : "!!(";
      open +=
          Tags.of(probe)
              + "({__wk_hold("
              + probe
              + "); __auto_type __wk_way = "
              + conversion
              + Tags.END;
      close = ");" + visits.visitBranch(probe, span.start(), wayFlags(choice)) + "; __wk_way;})";
    }
    boolean hasNoCondition = span.start() == span.end();
    if (hasNoCondition) {
      insertions.around(span, Stratum.BRANCH, "__wk_step(0), " + open + "1" + close, "");
    } else if (!open.isEmpty()) {
      insertions.around(span, Stratum.BRANCH, open, close);
    }
  }

  private OptionalInt takeBranchProbe(Choice choice) {
    // In "if (p = (int[]) {1})", a block around the condition would end the array's life.
    if (unit.hasCompoundLiteral(choice.condition())) {
      refuse(choice.origin(), Kind.BRANCH);
      return OptionalInt.empty();
    }
    return takeProbe(choice.origin(), Kind.BRANCH);
  }

  /** Each run of the loop starts without an earlier visit: {@code __wk_visited3 = 0; while ...}. */
  private String loopVisit(Choice choice, int probe) {
    int start = choice.condition().start();
    declareVisited(probe, start);
    if (looksAtEarlierVisit(probe)) {
      insertions.before(
          choice.statement().orElseThrow(), Stratum.STATEMENT, Visits.visited(probe) + " = 0");
    }
    return visits.visit(probe, start);
  }

  /**
   * For a switch, monitor.c's NO_CASE_MATCHES (1) and IS_UNSIGNED_INT (2). The compiler finds both,
   * the first in a copy of the labels:
   *
   * <pre>{@code
   * ({ int __wk_none = 1; switch (__wk_way) { case 1: case 5: __wk_none = 0; } __wk_none; })
   *     | _Generic(__wk_way, unsigned: 2, ..., default: 0)
   * }</pre>
   */
  private static String wayFlags(Choice choice) {
    if (!choice.isSwitch()) {
      return "0";
    }
    return "({int __wk_none = 1; switch (__wk_way) {"
        + String.join(" ", choice.cases())
        + " __wk_none = 0;} __wk_none;}) | _Generic(__wk_way, unsigned: 2, unsigned long: 2 * (sizeof __wk_way == 4), default: 0)";
  }

  private void call(Invocation call) {
    // Neither "f((int[]) {1})" nor "__builtin_constant_p(x)" means the same within a block.
    if (unit.hasCompoundLiteral(call.span()) || call.callee().startsWith("__builtin_")) {
      refuse(call.origin(), Kind.ENTER, Kind.RETURN);
      return;
    }
    OptionalInt enter = takeProbe(call.origin(), Kind.ENTER);
    if (enter.isPresent()) {
      insertions.orderArguments(
          call, orderOf(call), visits.visit(enter.getAsInt(), call.span().start()) + ";");
    } else if (hasCallsInSeveralArguments(call)) {
      insertions.orderArguments(call, orderOf(call), "");
    }
    takeProbe(call.origin(), Kind.RETURN).ifPresent(probe -> afterCall(call, probe));
  }

  /**
   * The visit follows the call, and sees its result if there is a use for that.
   *
   * <pre>{@code
   * f(x);        (f(x), VISIT);
   * y = f(x);    y = ({ __auto_type __wk_result = f(x); VISIT; __wk_result; });
   * }</pre>
   */
  private void afterCall(Invocation call, int probe) {
    Span span = call.span();
    String visit = visits.visit(probe, span.start());
    boolean nobodyReadsResult = call.isUnused() && probes.get(probe).conditions().isEmpty();
    if (call.isVoid() || nobodyReadsResult) {
      insertions.around(span, Stratum.RESULT, "(", ", " + visit + ")");
      return;
    }
    // If the result is void after all, the compiler may say so at either use of the variable.
    String tag = Tags.of(probe);
    insertions.around(
        span,
        Stratum.RESULT,
        tag + "({__auto_type " + RESULT + " = ",
        ";" + visit + ";" + tag + RESULT + ";})" + Tags.END);
  }

  /**
   * Left to right, as verifiers do, unless a witness names h before g in {@code f(g(), h())}.
   * Probes are numbered in the order in which the witness names them. In {@code f(c ? g() : 0,
   * h())} that tells nothing, as the first visit may have passed over g.
   */
  private Insertions.Order orderOf(Invocation call) {
    int latestToTheLeft = -1;
    for (Span argument : call.arguments()) {
      int latest = latestToTheLeft;
      for (Invocation inner :
          callsByEnd.subMap(argument.start(), false, argument.end(), true).values()) {
        Map<Kind, Integer> kinds = inner.origin().map(byConstruct::get).orElse(null);
        if (kinds == null) {
          continue;
        }
        int named = Collections.min(kinds.values());
        if (named < latestToTheLeft) {
          return Insertions.Order.RIGHT_TO_LEFT;
        }
        if (!MAY_SKIP.matcher(unit.text()).region(argument.start(), inner.span().start()).find()) {
          latest = Math.max(latest, named);
        }
      }
      latestToTheLeft = latest;
    }
    return Insertions.Order.LEFT_TO_RIGHT;
  }

  private boolean hasCallsInSeveralArguments(Invocation call) {
    return call.arguments().stream().filter(this::makesCall).count() > 1;
  }

  private boolean makesCall(Span span) {
    return !callsByEnd.subMap(span.start(), false, span.end(), true).isEmpty();
  }

  /**
   * For a precondition, {@code int f(int v) { ... }} becomes {@code int f(int v) { VISIT; { ... }
   * }}.
   */
  private void function(Definition function) {
    int start = function.body().start();
    takeProbe(function.origin(), Kind.REQUIRES)
        .ifPresent(probe -> insertions.atEntry(start, visits.visit(probe, start) + ";"));
    takeProbe(function.origin(), Kind.ENSURES).ifPresent(probe -> ensures(function, probe));
  }

  /**
   * Leads each way out of a function through one probe at its end, where no local hides a name.
   *
   * <pre>{@code
   * int f(int v) { return 2 * v; }
   *
   * int f(int v) {
   *   __typeof__(f(v)) __wk_result = {0};
   *   { return ({ __wk_result = (2 * v); goto __wk_exit; __wk_result; }); }
   *   __wk_exit: VISIT; return __wk_result;
   * }
   * }</pre>
   */
  private void ensures(Definition function, int probe) {
    Span body = function.body();
    String exit = "__wk_exit:" + visits.visitExit(probe, function) + ";";
    if (function.isVoid()) {
      insertions.atExit(function, exit);
    } else {
      String type =
          "__typeof__(" + function.name() + "(" + String.join(", ", function.parameters()) + "))";
      insertions.atEntry(body.start(), Tags.of(probe) + type + " " + RESULT + " = {0};" + Tags.END);
      insertions.atExit(function, exit + " return " + RESULT + ";");
    }
    for (Piece statement : unit.statements()) {
      boolean isInBody =
          body.start() < statement.span().start() && statement.span().end() < body.end();
      if (isInBody && statement.form() == Form.RETURN) {
        goToExit(statement, function);
      }
    }
  }

  private void goToExit(Piece statement, Definition function) {
    Span value = statement.value().orElse(null);
    if (value == null) {
      insertions.before(statement, Stratum.LEAVING, "({goto __wk_exit; (void) 0;})");
    } else if (function.isVoid()) {
      insertions.around(value, Stratum.LEAVING, "({(", "); goto __wk_exit; (void) 0;})");
    } else {
      insertions.around(
          value, Stratum.LEAVING, "({" + RESULT + " = (", "); goto __wk_exit; " + RESULT + ";})");
    }
  }
}
