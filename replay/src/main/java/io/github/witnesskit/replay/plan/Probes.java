package io.github.witnesskit.replay.plan;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.expression.Expressions;
import io.github.witnesskit.replay.run.Probe;
import io.github.witnesskit.replay.run.Probe.Kind;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.source.expression.Keyword;
import io.github.witnesskit.source.expression.PureExpression;
import io.github.witnesskit.task.TypedValues;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Collects the probes of one build, each once, with their conditions. Only the planners of this
 * package add to it.
 */
public final class Probes {
  /** Code that shows variables is large, so only the first constraints of a long witness get it. */
  private static final int MOST_SHOWN_CONSTRAINTS = 200;

  private final Language language;
  private final Probe.Role role;
  private final Set<String> predicates;
  private final List<Probe> probes = new ArrayList<>();
  private final Map<Map.Entry<Kind, Object>, Integer> indices = new HashMap<>();
  private final Map<Map.Entry<Integer, String>, Check> checks = new HashMap<>();

  Probes(Language language, Probe.Role role, Set<String> predicates) {
    this.role = role;
    this.language = language;
    this.predicates = predicates;
  }

  public List<Probe> all() {
    return probes;
  }

  public Probe of(Check check) {
    return probes.get(check.probe());
  }

  /** That a run gets there. */
  Check at(Kind kind, Construct construct) {
    Position anchor = construct.anchor();
    SourceLine line = new SourceLine(construct.file(), anchor.line(), Optional.of(anchor));
    return add(Map.entry(kind, construct), line, Optional.of(construct));
  }

  Check unseenInput(SourceLine line) {
    return add(Map.entry(Kind.UNSEEN_INPUT, line), line, Optional.empty());
  }

  /**
   * That an expression holds there.
   *
   * @throws InputException if it is no expression, or has a side effect
   */
  Check that(String expression, Kind kind, Construct construct) throws InputException {
    int probe = at(kind, construct).probe();
    Check check = checks.get(Map.entry(probe, expression));
    if (check == null) {
      check = addCondition(probe, expression, construct);
      checks.put(Map.entry(probe, expression), check);
      if (role == Probe.Role.CLAIMS || checks.size() <= MOST_SHOWN_CONSTRAINTS) {
        of(check).variables().put(check.condition(), variablesOf(check, construct));
      }
    }
    return check;
  }

  /** A ghost gets a value there. */
  Check update(String ghost, String expression, Construct statement) throws InputException {
    int probe = at(Kind.UPDATE, statement).probe();
    Check check = addCondition(probe, expression, statement);
    probes.get(probe).ghosts().add(ghost);
    return check;
  }

  /** The literals of a check's condition. */
  public List<Value> constants(Check check) {
    return check.condition() == Check.ALWAYS
        ? List.of()
        : of(check).conditions().get(check.condition()).constants().stream()
            .map(TypedValues::valueOf)
            .toList();
  }

  /** In C, only the preprocessed program tells which names are variables. */
  private List<String> variablesOf(Check check, Construct construct) {
    PureExpression condition = of(check).conditions().get(check.condition());
    List<String> variables = new ArrayList<>();
    if (condition.keywords().contains(Keyword.RESULT)) {
      variables.add(Probe.RESULT);
    }
    for (String name : condition.names()) {
      if (language == Language.C || construct.scope().meaningOf(name) == Meaning.VARIABLE) {
        variables.add(name);
      }
    }
    return variables;
  }

  private Check addCondition(int probe, String expression, Construct construct)
      throws InputException {
    List<PureExpression> conditions = probes.get(probe).conditions();
    conditions.add(
        Expressions.parse(expression, language, construct.scope()::meaningOf, predicates));
    return new Check(probe, conditions.size() - 1);
  }

  private Check add(Map.Entry<Kind, Object> key, SourceLine line, Optional<Construct> construct) {
    int index =
        indices.computeIfAbsent(
            key,
            unused -> {
              probes.add(
                  new Probe(
                      key.getKey(),
                      line,
                      construct,
                      new ArrayList<>(),
                      new ArrayList<>(),
                      role,
                      new HashMap<>(0)));
              return probes.size() - 1;
            });
    return new Check(index, Check.ALWAYS);
  }
}
