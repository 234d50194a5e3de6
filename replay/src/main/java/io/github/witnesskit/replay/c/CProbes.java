package io.github.witnesskit.replay.c;

import io.github.witnesskit.expression.PureExpression;
import io.github.witnesskit.expression.PureExpression.Keyword;
import io.github.witnesskit.replay.c.CInsertions.Stratum;
import io.github.witnesskit.replay.run.Probe;
import io.github.witnesskit.replay.run.Probe.Kind;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.source.CExpansion;
import io.github.witnesskit.source.CExpansion.Choice;
import io.github.witnesskit.source.CExpansion.Definition;
import io.github.witnesskit.source.CExpansion.Evaluation;
import io.github.witnesskit.source.CExpansion.Invocation;
import io.github.witnesskit.source.CExpansion.Piece;
import io.github.witnesskit.source.CExpansion.Setting;
import io.github.witnesskit.source.CExpansion.Span;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.SourceLine;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;

/** Puts each probe around the parts of a unit that its construct has become. */
final class CProbes {
  private static final String RESULT = CConditions.RESULT;

  private final CExpansion unit;
  private final CInsertions insertions;
  private final CConditions conditions;
  private final CVisits visits;
  private final List<Probe> probes;
  private final Map<Construct, Map<Kind, Integer>> byConstruct = new HashMap<>();
  private final NavigableMap<Integer, Evaluation> evaluations = new TreeMap<>();
  private final NavigableMap<Integer, Invocation> callsByEnd = new TreeMap<>();
  private final Set<Integer> placed;

  /** Adds the probes that it places to a set. */
  CProbes(
      CExpansion unit,
      CInsertions insertions,
      CConditions conditions,
      CVisits visits,
      List<Probe> probes,
      Set<Integer> placed) {
    this.unit = unit;
    this.insertions = insertions;
    this.conditions = conditions;
    this.visits = visits;
    this.probes = probes;
    this.placed = placed;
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
  }

  void insert() {
    unit.statements().forEach(this::statement);
    unit.branches().forEach(this::branch);
    unit.calls().forEach(this::call);
    unit.functions().forEach(this::function);
  }

  /** The probe of a kind at a construct, if there is one and it fits here. */
  private OptionalInt probe(Optional<Construct> origin, Kind kind, boolean fits) {
    Integer probe = origin.map(byConstruct::get).map(kinds -> kinds.get(kind)).orElse(null);
    if (probe != null && !fits) {
      conditions.unobservable.put(new Check(probe, Check.ALWAYS), "no probe fits there");
    }
    if (probe == null || !fits) {
      return OptionalInt.empty();
    }
    placed.add(probe);
    return OptionalInt.of(probe);
  }

  private void statement(Piece statement) {
    Span span = statement.span();
    probe(statement.origin(), Kind.BEFORE, true)
        .ifPresent(
            probe -> {
              declareVisited(probe, span.start());
              insertions.before(statement, Stratum.BEFORE, visits.visit(probe, span.start()));
            });
    boolean declares = statement.form() == Form.DECLARATION;
    boolean fits =
        (declares || statement.form() == Form.EXPRESSION)
            && statement.setting() != Setting.VALUE
            && isWhole(statement);
    int offset = declares ? span.end() : span.start();
    List<String> code = new ArrayList<>();
    probe(statement.origin(), Kind.UPDATE, fits)
        .ifPresent(probe -> code.add(visits.update(probe, offset)));
    probe(statement.origin(), Kind.AFTER, fits)
        .ifPresent(probe -> code.add(visits.visit(probe, offset)));
    if (code.isEmpty()) {
      return;
    }
    String all = String.join(", ", code);
    if (statement.setting() == Setting.CLAUSE) {
      Span declarators = new Span(span.start(), span.end() - 1);
      insertions.around(
          declarators, Stratum.AFTER, "", ", *__wk_after = (" + all + ", (void *) 0)");
    } else {
      boolean braces = statement.setting() == Setting.GOVERNED;
      insertions.around(span, Stratum.AFTER, braces ? "{" : "", all + (braces ? ";}" : ";"));
    }
  }

  /** Whether no macro has made more statements of the one that this comes from. */
  private boolean isWhole(Piece statement) {
    Map.Entry<Integer, Evaluation> next = evaluations.ceilingEntry(statement.span().end());
    SourceLine place = next == null ? null : next.getValue().place().orElse(null);
    return place == null
        || statement
            .origin()
            .filter(
                own ->
                    own.file().equals(place.file())
                        && own.range().contains(place.character().orElseThrow().offset()))
            .isEmpty();
  }

  private boolean declareVisited(int probe, int offset) {
    boolean needed =
        probes.get(probe).conditions().stream()
            .map(PureExpression::keywords)
            .anyMatch(
                used -> used.contains(Keyword.AT_ANY_PREV) || used.contains(Keyword.AT_LAST_PREV));
    if (needed) {
      insertions.atEntry(offset, "char " + CVisits.visited(probe) + " = 0;");
    }
    return needed;
  }

  private void branch(Choice choice) {
    Span span = choice.condition();
    boolean absent = span.start() == span.end();
    StringBuilder open = new StringBuilder(absent ? "__wk_step(0), " : "");
    probe(choice.loop(), Kind.LOOP, true)
        .ifPresent(
            probe -> {
              if (declareVisited(probe, span.start())) {
                insertions.before(
                    choice.statement().orElseThrow(),
                    Stratum.STATEMENT,
                    CVisits.visited(probe) + " = 0");
              }
              open.append(visits.visit(probe, span.start())).append(", ");
            });
    int probe = probe(choice.origin(), Kind.BRANCH, !unit.hasCompoundLiteral(span)).orElse(-1);
    String close = "";
    if (probe >= 0) {
      String tag = CInsertions.tag(new Check(probe, Check.ALWAYS));
      open.append(
          tag
              + "({__wk_hold("
              + probe
              + "); __auto_type __wk_way = "
              + (choice.isSwitch() ? "+(" : "!!(")
              + CInsertions.UNTAGGED);
      close =
          ");"
              + visits.visit(probe, span.start(), "__wk_way, " + flags(choice), List.of())
              + "; __wk_way;})";
    }
    if (!open.isEmpty()) {
      insertions.around(
          span, Stratum.BRANCH, absent ? open + "1" + close : open.toString(), absent ? "" : close);
    }
  }

  /** As monitor.c reads them. The compiler itself finds whether a case matches. */
  private static String flags(Choice choice) {
    if (!choice.isSwitch()) {
      return "0";
    }
    return "({int __wk_none = 1; switch (__wk_way) {"
        + String.join(" ", choice.cases())
        + " __wk_none = 0;} __wk_none;}) | _Generic(__wk_way, unsigned: 2, unsigned long: 2 * (sizeof __wk_way == 4), default: 0)";
  }

  private void call(Invocation call) {
    Span span = call.span();
    boolean fits = !unit.hasCompoundLiteral(span) && !call.callee().startsWith("__builtin_");
    int enter = probe(call.origin(), Kind.ENTER, fits).orElse(-1);
    if (enter >= 0 || (fits && call.arguments().stream().filter(this::makesCall).count() > 1)) {
      orderArguments(call, enter < 0 ? "" : visits.visit(enter, span.start()) + ";");
    }
    int probe = probe(call.origin(), Kind.RETURN, fits).orElse(-1);
    if (probe < 0) {
      return;
    }
    String tag = CInsertions.tag(new Check(probe, Check.ALWAYS));
    String visit = visits.visit(probe, span.start());
    if (call.isVoid() || (call.isUnused() && probes.get(probe).conditions().isEmpty())) {
      insertions.around(span, Stratum.RESULT, "(", ", " + visit + ")");
    } else {
      String open = tag + "({__auto_type " + RESULT + " = ";
      // The compiler may report a void result at any of these tokens.
      insertions.around(
          span,
          Stratum.RESULT,
          open,
          ";" + visit + ";" + tag + RESULT + ";})" + CInsertions.UNTAGGED);
    }
  }

  /** Left to right, as verifiers do, unless the witness names the calls in them the other way. */
  private void orderArguments(Invocation call, String thenVisit) {
    int[] named =
        callsByEnd.subMap(call.span().start(), call.span().end()).values().stream()
            .flatMap(inner -> inner.origin().map(byConstruct::get).stream())
            .mapToInt(kinds -> Collections.min(kinds.values()))
            .toArray();
    boolean rightToLeft = named.length > 1 && named[0] > named[named.length - 1];
    CArguments.mark(insertions, call, rightToLeft, thenVisit);
  }

  private boolean makesCall(Span span) {
    return !callsByEnd.subMap(span.start(), false, span.end(), true).isEmpty();
  }

  private void function(Definition function) {
    int start = function.body().start();
    probe(function.origin(), Kind.REQUIRES, true)
        .ifPresent(probe -> insertions.atEntry(start, visits.visit(probe, start) + ";"));
    probe(function.origin(), Kind.ENSURES, true)
        .ifPresent(probe -> new CEnsures(unit, insertions, visits).insert(function, probe));
  }
}
