package io.github.witnesskit.replay.c.instrument;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.expression.Expressions;
import io.github.witnesskit.replay.c.compiler.Sanitizers;
import io.github.witnesskit.replay.c.expansion.Expansion;
import io.github.witnesskit.replay.c.expansion.Expansion.Aside;
import io.github.witnesskit.replay.run.Instrumentation;
import io.github.witnesskit.replay.run.Probe;
import io.github.witnesskit.replay.run.Probe.Kind;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.expression.Keyword;
import io.github.witnesskit.source.expression.PureExpression;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A witness's expressions on their way through the preprocessor. Each becomes plain C, is expanded
 * as an aside at its place, and is then parsed again, so that no macro brings in a side effect.
 *
 * <pre>{@code
 * \result < MAX     __wk_result < 100
 * \at(x, Pre) < x   __wk_earlier2 < x
 * \canAccess(p, n)  __wk_can_access((p), (n) * (long long) sizeof *(p))
 * }</pre>
 */
final class Conditions {
  static final String RESULT = "__wk_result";

  /** The calls that an expanded condition may have, besides those of predicates. */
  private static final Set<String> PURE =
      Set.of(
          "__wk_can_access",
          "__builtin_inf",
          "__builtin_inff",
          "__builtin_huge_val",
          "__builtin_huge_valf",
          "__builtin_nan",
          "__builtin_nanf");

  /**
   * The earlier value of a variable.
   *
   * @param aside its name, and the number of the copy that holds it
   */
  record Earlier(int aside, Moment moment) {
    String copy() {
      return "__wk_earlier" + aside;
    }
  }

  /** When an earlier value is taken. */
  enum Moment {
    /** For {@code \at(x, Pre)} and {@code \at(x, Old)}. */
    ENTRY,
    /** For {@code \at(x, LastPrev)} and {@code \at(x, AnyPrev)}. */
    LATEST_VISIT
  }

  /** A condition, with the earlier values that it needs. */
  record Condition(int aside, List<Earlier> earlier) {}

  /** What cannot be checked, with the reason. */
  final Map<Check, String> unobservable = new LinkedHashMap<>();

  private final Instrumentation request;
  private final Map<SourceFile, List<Aside>> asides = new HashMap<>();
  private final Map<Check, Condition> conditions = new HashMap<>();
  private int count;

  Conditions(Instrumentation request) {
    this.request = request;
    for (int i = 0; i < request.probes().size(); i++) {
      Probe probe = request.probes().get(i);
      for (int k = 0; k < probe.conditions().size(); k++) {
        add(new Check(i, k), probe);
      }
    }
  }

  List<Aside> asidesIn(SourceFile file) {
    return asides.getOrDefault(file, List.of());
  }

  /** Has a text expanded before a character, and returns its number. */
  int aside(SourceFile file, int offset, String text) {
    asides.computeIfAbsent(file, key -> new ArrayList<>()).add(new Aside(count, offset, text));
    return count++;
  }

  Condition of(Check check) {
    return requireNonNull(conditions.get(check));
  }

  boolean isObservable(Check check) {
    return check.whyUnobservable(unobservable) == null;
  }

  /**
   * What an aside has become, for use at an offset.
   *
   * @throws InputException if that is no expression without side effects
   */
  PureExpression expanded(int aside, Expansion unit, int offset) throws InputException {
    Set<String> callable = new HashSet<>(PURE);
    request
        .proof()
        .ifPresent(proof -> proof.predicates().forEach(each -> callable.add(each.name())));
    String text =
        unit.aside(aside).orElseThrow(() -> refusal("a macro repeats or drops its place"));
    return Expressions.parse(
        new String(text.getBytes(ISO_8859_1), UTF_8),
        Language.C,
        name -> name.startsWith("__wk_") ? Meaning.VARIABLE : unit.meaningOf(name, offset),
        callable);
  }

  /** An expanded expression with a char for each byte, as in a unit. It has no keywords left. */
  static String textOf(PureExpression expression) {
    return new String(expression.code((keyword, operands) -> "0").getBytes(UTF_8), ISO_8859_1);
  }

  static InputException refusal(String reason) {
    return new InputException(Code.BAD_CONSTRAINT, Place.NONE, reason);
  }

  private void add(Check check, Probe probe) {
    Construct construct = probe.construct().orElseThrow();
    PureExpression expression = probe.conditions().get(check.condition());
    whyNoCode(expression.keywords(), probe).ifPresent(reason -> unobservable.put(check, reason));
    List<Earlier> earlier = new ArrayList<>();
    String code =
        expression.code(
            (keyword, operands) ->
                switch (keyword) {
                  case RESULT -> RESULT;
                  case SEPARATED -> "0";
                  case CAN_ACCESS -> canAccess(operands);
                  case AT_OLD, AT_PRE -> copyOf(operands.get(0), Moment.ENTRY, construct, earlier);
                  case AT_ANY_PREV, AT_LAST_PREV ->
                      copyOf(operands.get(0), Moment.LATEST_VISIT, construct, earlier);
                });
    if (isObservable(check)) {
      conditions.put(
          check, new Condition(aside(construct.file(), offsetOf(construct), code), earlier));
    }
  }

  private Optional<String> whyNoCode(Set<Keyword> keywords, Probe probe) {
    if (keywords.contains(Keyword.SEPARATED)) {
      return Optional.of("replay cannot check \\separated");
    }
    boolean seesMemory = Sanitizers.isMemorySafety(request.property().orElseThrow());
    if (keywords.contains(Keyword.CAN_ACCESS) && !seesMemory) {
      return Optional.of("replay checks \\canAccess only for memory safety");
    }
    if (keywords.contains(Keyword.AT_OLD) && probe.kind() != Kind.ENSURES) {
      return Optional.of("replay cannot check \\at(x, Old) at a call");
    }
    return Optional.empty();
  }

  /** Adds an earlier value to those that are needed, and returns the name of its copy. */
  private String copyOf(String variable, Moment moment, Construct construct, List<Earlier> needed) {
    Earlier earlier = new Earlier(aside(construct.file(), offsetOf(construct), variable), moment);
    needed.add(earlier);
    return earlier.copy();
  }

  /** The character of the source whose macros hold for the conditions of a construct. */
  private static int offsetOf(Construct construct) {
    if (construct instanceof Construct.Function function) {
      return function.body().start().offset();
    }
    if (construct instanceof Construct.Branch) {
      return construct.anchor().offset();
    }
    return construct.range().start().offset();
  }

  private static String canAccess(List<String> operands) {
    String count = operands.size() > 1 ? operands.get(1) : "1";
    return "__wk_can_access((%s), (%s) * (long long) sizeof *(%1$s))"
        .formatted(operands.get(0), count);
  }
}
