package io.github.witnesskit.yaml;

import io.github.witnesskit.Claim;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Proof;
import io.github.witnesskit.yaml.YamlFormat.Version;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Writes the entries of a correctness witness: its predicates, its claims, and its ghosts. */
final class ProofWriter {
  private final Proof proof;
  private final YamlOutput out;
  private final Set<String> predicates;

  ProofWriter(Proof proof, YamlOutput out) {
    this.proof = proof;
    this.out = out;
    predicates = Extension.predicatesOf(proof);
  }

  void write() throws IOException {
    if (!proof.predicates().isEmpty()) {
      out.entry(YamlWords.PREDICATES, false);
      out.raw("  content:\n");
      for (Proof.PredicateDefinition predicate : proof.predicates()) {
        predicate(predicate);
      }
    }
    List<Claim> claims = proof.claims();
    List<Claim.GhostUpdate> updates = new ArrayList<>();
    out.entry(YamlWords.INVARIANTS, true);
    out.list("  content:", claims.isEmpty() || claims.get(0) instanceof Claim.GhostUpdate);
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

  private void invariant(Claim.Invariant invariant) {
    out.word("  - invariant:\n      type: ", YamlWords.of(invariant.type()));
    location(invariant);
    out.string("      value: ", invariant.expression());
    format("      format: ", isExtended(invariant));
    labels(invariant.labels());
  }

  /** CPAchecker takes it that in 2.4 a contract has the wider format, even without a keyword. */
  private void contract(Claim.Contract contract) {
    out.word("  - contract:\n      type: ", YamlWords.CONTRACT);
    location(contract);
    out.string("      requires: ", contract.requires());
    out.string("      ensures: ", contract.ensures());
    format("      format: ", out.version == Version.V2_4 || isExtended(contract));
    labels(contract.labels());
  }

  private void predicate(Proof.PredicateDefinition predicate) throws IOException {
    out.string("  - predicate_definition:\n      name: ", predicate.name());
    out.list("      parameters:", predicate.parameters().isEmpty());
    for (Proof.Parameter parameter : predicate.parameters()) {
      out.string("      - name: ", parameter.name());
      out.string("        type: ", parameter.type());
    }
    out.string("      definition: ", predicate.definition());
    format(
        "      format: ",
        Extension.of(predicate.definition(), out.language, predicates) != Extension.NONE);
    out.list("      locations:", predicate.places().isEmpty());
    for (Place place : predicate.places()) {
      out.string("      - file_name: ", place.file());
      if (place.line() > 0) {
        out.number("        line: ", place.line());
      }
      if (place.line() > 0 && place.column() > 0) {
        out.number("        column: ", place.column());
      }
    }
    out.endItem();
  }

  private void ghosts(List<Claim.GhostUpdate> updates) throws IOException {
    out.entry(YamlWords.GHOSTS, false);
    out.list("  content:\n    ghost_variables:", proof.ghosts().isEmpty());
    for (Proof.Ghost ghost : proof.ghosts()) {
      out.string("    - name: ", ghost.name());
      out.string("      type: ", ghost.type());
      out.word("      scope: ", "global");
      out.string("      initial:\n        value: ", ghost.initial());
      format("        format: ", false);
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
        format("        format: ", false);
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

  private boolean isExtended(Claim claim) {
    return Extension.of(claim, out.language, predicates) != Extension.NONE;
  }

  private void format(String key, boolean extended) {
    out.word(key, out.version.format(out.language, extended));
  }
}
