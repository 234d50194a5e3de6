package io.github.witnesskit.replay.c;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Proof;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.expression.PureExpression;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.source.CExpansion;
import io.github.witnesskit.source.Scope.Meaning;
import io.github.witnesskit.source.SourceFile;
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
final class CProofNames {
  /** Stands for a probe in the compiler's messages about the definitions. */
  static final int TAG = -1;

  /** A ghost or predicate, by the asides with its type or parameters and its value. */
  private record ProofName(int declaration, int value) {}

  private final CConditions conditions;
  private final Map<String, ProofName> ghosts = new LinkedHashMap<>();
  private final Map<String, ProofName> predicates = new LinkedHashMap<>();

  /** Why none of them can be used, if that is so. */
  @Nullable String failure;

  CProofNames(Optional<Proof> proof, CConditions conditions, List<SourceFile> units)
      throws InputException {
    this.conditions = conditions;
    if (proof.isEmpty()) {
      return;
    }
    failure =
        units.size() == 1
            ? null
            : "replay has ghosts and predicates only for a program of one file";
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
          PureExpression.parse(value, Language.C, any -> Meaning.UNKNOWN, callable);
      code = parsed.code((keyword, operands) -> "0");
      failure =
          parsed.keywords().isEmpty() ? failure : "replay cannot check a keyword in a predicate";
    } catch (InputException e) {
      failure = e.diagnostic().message();
    }
    int end = unit.text().content().length();
    return new ProofName(
        conditions.aside(unit, end, declaration), conditions.aside(unit, end, code));
  }

  boolean isGhost(String name) {
    return ghosts.containsKey(name);
  }

  /**
   * Code that may use some names, with the declarations of those that are the proof's before it.
   *
   * @throws InputException if they cannot be used
   */
  String declaring(Collection<String> names, String code, CExpansion unit, int offset)
      throws InputException {
    StringBuilder before = new StringBuilder();
    StringBuilder after = new StringBuilder();
    for (String name : names) {
      ProofName ghost = ghosts.get(name);
      ProofName predicate = predicates.get(name);
      if (ghost == null && predicate == null) {
        continue;
      }
      if (failure != null || (ghost != null && unit.meaningOf(name, offset) == Meaning.VARIABLE)) {
        throw CConditions.refusal(failure != null ? failure : "the program has its own " + name);
      }
      before.append(rename(name)).append("extern ").append(declaration(name, unit)).append(';');
      after.append("\n#undef ").append(name).append('\n');
    }
    return "{" + before + code + after + "}";
  }

  /** For the end of the unit. It is empty if they cannot be used. */
  String definitions(CExpansion unit) {
    StringBuilder out = new StringBuilder(CInsertions.tag(new Check(TAG, Check.ALWAYS)));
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
    return failure != null || (ghosts.isEmpty() && predicates.isEmpty()) ? "" : out + "}\n";
  }

  private String value(ProofName name, CExpansion unit) throws InputException {
    return CConditions.textOf(conditions.expanded(name.value, unit, unit.text().length()));
  }

  private String declaration(String name, CExpansion unit) {
    ProofName ghost = ghosts.get(name);
    String text =
        unit.aside(requireNonNull(ghost != null ? ghost : predicates.get(name)).declaration)
            .orElse("");
    return ghost != null ? "__typeof__(" + text + ") " + name : "int " + name + "(" + text + ")";
  }

  /** So that it is none of the program's or the C library's names. */
  private static String rename(String name) {
    return "\n#define " + name + " __wk_proof_" + name + "\n";
  }
}
