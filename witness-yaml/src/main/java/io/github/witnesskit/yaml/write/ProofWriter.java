package io.github.witnesskit.yaml.write;

import io.github.witnesskit.Claim;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Proof;
import io.github.witnesskit.yaml.spelling.EntryType;
import io.github.witnesskit.yaml.spelling.Spelling;
import io.github.witnesskit.yaml.version.Extension;
import io.github.witnesskit.yaml.version.FormatVersion;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Writes the entries of a correctness witness: its predicates, its claims, and its ghosts. */
final class ProofWriter {
  private final Proof proof;
  private final Output out;
  private final Set<String> predicates;

  ProofWriter(Proof proof, Output out) {
    this.proof = proof;
    this.out = out;
    predicates = Extension.predicatesOf(proof);
  }

  void write() throws IOException {
    if (!proof.predicates().isEmpty()) {
      out.entry(EntryType.PREDICATES);
      out.raw("  content:\n");
      for (Proof.PredicateDefinition predicate : proof.predicates()) {
        predicate(predicate);
      }
    }
    List<Claim> claims = proof.claims();
    List<Claim.GhostUpdate> updates = new ArrayList<>();
    out.entry(EntryType.INVARIANTS);
    // A proof has its ghost updates last, and they go into an entry of their own.
    boolean empty = claims.isEmpty() || claims.get(0) instanceof Claim.GhostUpdate;
    out.list("  content:", empty);
    for (Claim claim : claims) {
      if (claim instanceof Claim.Invariant invariant) {
        invariant(invariant);
      } else if (claim instanceof Claim.Contract contract) {
        contract(contract);
      } else if (claim instanceof Claim.GhostUpdate update) {
        updates.add(update);
      }
      out.endItem();
    }
    if (!proof.ghosts().isEmpty() || !updates.isEmpty()) {
      ghosts(updates);
    }
  }

  /**
   * Writes an invariant:
   *
   * <pre>
   *   - invariant:
   *       type: "loop_invariant"
   *       location: ...
   *       value: "i != n"
   *       format: "c_expression"
   * </pre>
   */
  private void invariant(Claim.Invariant invariant) {
    out.word("  - invariant:\n      type: ", Spelling.of(invariant.type()));
    location(invariant);
    out.string("      value: ", invariant.expression());
    out.word("      format: ", formatOf(invariant));
    labels(invariant.labels());
  }

  /**
   * Writes a contract:
   *
   * <pre>
   *   - contract:
   *       type: "function_contract"
   *       location: ...
   *       requires: "n != 0"
   *       ensures: "\\result != 0"
   *       format: "ext_c_expression"
   * </pre>
   */
  private void contract(Claim.Contract contract) {
    out.word("  - contract:\n      type: ", Spelling.CONTRACT);
    location(contract);
    out.string("      requires: ", contract.requires());
    out.string("      ensures: ", contract.ensures());
    // CPAchecker takes it that in 2.4 a contract has the wider format, even without a keyword.
    boolean alwaysExtended = out.version == FormatVersion.V2_4;
    out.word("      format: ", alwaysExtended ? out.extendedFormat : formatOf(contract));
    labels(contract.labels());
  }

  /**
   * Writes a predicate:
   *
   * <pre>
   *   - predicate_definition:
   *       name: "even"
   *       parameters:
   *       - name: "n"
   *         type: "int"
   *       definition: "n % 2 == 0"
   *       format: "c_expression"
   *       locations:
   *       - file_name: "main.c"
   * </pre>
   */
  private void predicate(Proof.PredicateDefinition predicate) throws IOException {
    out.string("  - predicate_definition:\n      name: ", predicate.name());
    out.list("      parameters:", predicate.parameters().isEmpty());
    for (Proof.Parameter parameter : predicate.parameters()) {
      out.string("      - name: ", parameter.name());
      out.string("        type: ", parameter.type());
    }
    out.string("      definition: ", predicate.definition());
    Extension extension = Extension.of(predicate.definition(), out.language, predicates);
    out.word("      format: ", out.version.format(out.language, extension));
    out.list("      locations:", predicate.places().isEmpty());
    for (Place place : predicate.places()) {
      out.string("      - file_name: ", place.file());
      if (place.line() > 0) {
        out.number("        line: ", place.line());
        if (place.column() > 0) {
          out.number("        column: ", place.column());
        }
      }
    }
    out.endItem();
  }

  /**
   * Writes the entry of the ghosts:
   *
   * <pre>
   *   content:
   *     ghost_variables:
   *     - name: "locked"
   *       type: "int"
   *       scope: "global"
   *       initial:
   *         value: "0"
   *         format: "c_expression"
   *     ghost_updates:
   *     - location: ...
   *       updates:
   *       - variable: "locked"
   *         value: "1"
   *         format: "c_expression"
   * </pre>
   */
  private void ghosts(List<Claim.GhostUpdate> updates) throws IOException {
    out.entry(EntryType.GHOSTS);
    out.list("  content:\n    ghost_variables:", proof.ghosts().isEmpty());
    for (Proof.Ghost ghost : proof.ghosts()) {
      out.string("    - name: ", ghost.name());
      out.string("      type: ", ghost.type());
      out.word("      scope: ", "global");
      out.string("      initial:\n        value: ", ghost.initial());
      out.word("        format: ", out.plainFormat);
      out.endItem();
    }
    out.list("    ghost_updates:", updates.isEmpty());
    for (Claim.GhostUpdate update : updates) {
      out.raw("    - location:\n");
      out.location("        ", update.location());
      out.list("      updates:", update.updates().isEmpty());
      for (Claim.GhostUpdate.NewValue value : update.updates()) {
        out.string("      - variable: ", value.variable());
        out.string("        value: ", value.expression());
        out.word("        format: ", out.plainFormat);
      }
      out.endItem();
    }
  }

  private void location(Claim claim) {
    out.raw("      location:\n");
    out.location("        ", claim.location());
  }

  private void labels(List<String> labels) {
    if (!labels.isEmpty()) {
      out.raw("      labels:\n");
      for (String label : labels) {
        out.string("      - ", label);
      }
    }
  }

  private String formatOf(Claim claim) {
    return out.version.format(out.language, Extension.of(claim, out.language, predicates));
  }
}
