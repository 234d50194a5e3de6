package io.github.witnesskit.replay.c.instrument;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Proof;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.expression.Expressions;
import io.github.witnesskit.replay.c.expansion.Expansion;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.expression.PureExpression;
import io.github.witnesskit.task.TaskSources;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ghosts and predicates of a correctness witness, which are defined after the program. */
final class ProofNames {
  /** Stands for a probe in the compiler's messages about the definitions. */
  static final int TAG = -1;

  /** A ghost or predicate, by the asides with its type or parameters and its value. */
  private record ProofName(int declaration, int value) {}

  private final Conditions conditions;
  private final Map<String, ProofName> ghosts = new LinkedHashMap<>();
  private final Map<String, ProofName> predicates = new LinkedHashMap<>();

  /** Why none of them can be used, if that is so. */
  @Nullable String failure;

  ProofNames(Optional<Proof> proof, Conditions conditions, List<SourceFile> units)
      throws InputException {
    this.conditions = conditions;
    if (proof.isEmpty()) {
      return;
    }
    if (units.size() != 1) {
      failure = "replay has ghosts and predicates only for a program of one file";
    }
    Set<String> callable = new HashSet<>();
    proof.get().predicates().forEach(predicate -> callable.add(predicate.name()));
    for (Proof.Ghost ghost : proof.get().ghosts()) {
      ghosts.put(ghost.name(), name(units.get(0), ghost.type(), ghost.initial(), callable));
    }
    for (Proof.PredicateDefinition predicate : proof.get().predicates()) {
      String parameters =
          predicate.parameters().stream()
              .map(parameter -> "__typeof__(" + parameter.type() + ") " + parameter.name())
              .collect(joining(", "));
      ProofName name = name(units.get(0), parameters, predicate.definition(), callable);
      if (predicates.put(predicate.name(), name) != null) {
        failure = "the predicate " + predicate.name() + " has several definitions";
      }
    }
  }

  private ProofName name(SourceFile unit, String declaration, String value, Set<String> callable)
      throws InputException {
    String code = "0";
    try {
      PureExpression parsed =
          Expressions.parse(value, Language.C, any -> Meaning.UNKNOWN, callable);
      code = parsed.code((keyword, operands) -> "0");
      if (!parsed.keywords().isEmpty()) {
        failure = "replay cannot check a keyword in a predicate";
      }
    } catch (InputException e) {
      failure = e.diagnostic().message();
    }
    int end = TaskSources.textOf(unit).content().length();
    return new ProofName(
        conditions.aside(unit, end, declaration), conditions.aside(unit, end, code));
  }

  boolean isGhost(String name) {
    return ghosts.containsKey(name);
  }

  /**
   * A block for code that may use some names. It declares those that are the proof's. For the ghost
   * g:
   *
   * <pre>{@code
   * {
   * #define g __wk_proof_g
   * extern __typeof__(int) g; CODE
   * #undef g
   * }
   * }</pre>
   *
   * @throws InputException if they cannot be used
   */
  String declaring(Collection<String> names, String code, Expansion unit, int offset)
      throws InputException {
    StringBuilder before = new StringBuilder();
    StringBuilder after = new StringBuilder();
    for (String name : names) {
      boolean isOfProof = isGhost(name) || predicates.containsKey(name);
      if (!isOfProof) {
        continue;
      }
      if (failure != null) {
        throw Conditions.refusal(failure);
      }
      if (isGhost(name) && unit.meaningOf(name, offset) == Meaning.VARIABLE) {
        throw Conditions.refusal("the program has its own " + name);
      }
      before.append(rename(name)).append("extern ").append(declaration(name, unit)).append(';');
      after.append("\n#undef ").append(name).append('\n');
    }
    return "{" + before + code + after + "}";
  }

  /**
   * For the end of the unit; empty if they cannot be used. For a ghost g and a predicate even:
   *
   * <pre>{@code
   * #define g __wk_proof_g
   * __typeof__(int) g;
   * #define even __wk_proof_even
   * int even(__typeof__(int) n);
   * int even(__typeof__(int) n) { return !!(n % 2 == 0); }
   * __attribute__((constructor(101))) static void __wk_ghosts(void) { g = (0); }
   * }</pre>
   */
  String definitions(Expansion unit) {
    StringBuilder out = new StringBuilder(Tags.of(new Check(TAG, Check.ALWAYS)));
    try {
      for (String name :
          Stream.concat(ghosts.keySet().stream(), predicates.keySet().stream()).toList()) {
        out.append(rename(name)).append(declaration(name, unit)).append(';');
      }
      for (Map.Entry<String, ProofName> predicate : predicates.entrySet()) {
        out.append(declaration(predicate.getKey(), unit));
        out.append("{return !!(").append(value(predicate.getValue(), unit)).append(");}");
      }
      out.append("__attribute__((constructor(101))) static void __wk_ghosts(void) {");
      for (Map.Entry<String, ProofName> ghost : ghosts.entrySet()) {
        out.append(ghost.getKey())
            .append(" = (")
            .append(value(ghost.getValue(), unit))
            .append(");");
      }
    } catch (InputException e) {
      failure = e.diagnostic().message();
    }
    boolean hasNoNames = ghosts.isEmpty() && predicates.isEmpty();
    if (hasNoNames || failure != null) {
      return "";
    }
    return out + "}\n";
  }

  private String value(ProofName name, Expansion unit) throws InputException {
    return Conditions.textOf(conditions.expanded(name.value, unit, unit.text().length()));
  }

  private String declaration(String name, Expansion unit) {
    ProofName ghost = ghosts.get(name);
    if (ghost != null) {
      return "__typeof__(" + unit.aside(ghost.declaration).orElse("") + ") " + name;
    }
    ProofName predicate = requireNonNull(predicates.get(name));
    return "int " + name + "(" + unit.aside(predicate.declaration).orElse("") + ")";
  }

  /** So that it is none of the program's or the C library's names. */
  private static String rename(String name) {
    return "\n#define " + name + " __wk_proof_" + name + "\n";
  }
}
