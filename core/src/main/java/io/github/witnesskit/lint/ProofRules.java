package io.github.witnesskit.lint;

import io.github.witnesskit.Claim;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.FieldPlaces;
import io.github.witnesskit.FieldPlaces.Field;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Proof;
import io.github.witnesskit.Reading;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.expression.Usage;
import io.github.witnesskit.expression.Vocabulary;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.resolve.OwnNames;
import io.github.witnesskit.source.Scope.Meaning;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rules for the claims, ghosts and predicates of a correctness witness. */
final class ProofRules {
  private final Proof proof;
  private final Language language;
  private final List<FieldPlaces> places;
  private final @Nullable Program program;
  private final Diagnostics findings;
  private final Set<String> ghosts = new HashSet<>();
  private final Set<String> predicates = new HashSet<>();
  private final Function<String, Meaning> anywhere;
  private final OwnNames own;

  ProofRules(Reading reading, @Nullable Program program, Diagnostics findings) {
    proof = reading.witness().proof().orElseThrow();
    language = reading.witness().metadata().language();
    places = reading.partPlaces();
    this.program = program;
    this.findings = findings;
    own = new OwnNames(program == null ? null : program.resolver());
    anywhere = program == null ? Vocabulary.ANY_NAME : program.names()::anywhere;
  }

  void check() {
    int firstGhost = proof.claims().size();
    int firstPredicate = firstGhost + proof.ghosts().size();
    for (int i = 0; i < proof.ghosts().size(); i++) {
      define(proof.ghosts().get(i).name(), ghosts, places.get(firstGhost + i).start());
    }
    for (int i = 0; i < proof.predicates().size(); i++) {
      define(proof.predicates().get(i).name(), predicates, places.get(firstPredicate + i).start());
    }
    for (int i = 0; i < proof.ghosts().size(); i++) {
      Place value = places.get(firstGhost + i).of(Field.VALUE);
      check(
          Usage.GHOST,
          proof.ghosts().get(i).initial(),
          language == Language.C ? own::global : anywhere,
          value);
    }
    for (int i = 0; i < proof.predicates().size(); i++) {
      check(proof.predicates().get(i), places.get(firstPredicate + i));
    }
    for (int i = 0; i < firstGhost; i++) {
      check(proof.claims().get(i), places.get(i));
    }
  }

  private void define(String name, Set<String> kind, Place place) {
    onlyForC("ghosts and predicates", place);
    try {
      own.take(name);
    } catch (InputException e) {
      findings.error(e.diagnostic().kind(), place, e.diagnostic().message());
    }
    kind.add(name);
  }

  private void check(Proof.PredicateDefinition predicate, FieldPlaces at) {
    Set<String> parameters = new HashSet<>();
    for (Proof.Parameter parameter : predicate.parameters()) {
      if (!parameters.add(parameter.name())) {
        findings.error(
            Code.NAME_TAKEN, at.start(), "two parameters are " + parameter.name() + "; rename one");
      }
    }
    check(
        Usage.PREDICATE,
        predicate.definition(),
        Vocabulary.withParameters(predicate, anywhere),
        at.of(Field.VALUE));
    for (int i = 0; program != null && i < predicate.places().size(); i++) {
      ClaimPlaces.check(program, predicate.places().get(i), at.ofItem(i), findings);
    }
  }

  private void check(Claim claim, FieldPlaces at) {
    Function<String, Meaning> names =
        program == null ? Vocabulary.ANY_NAME : ClaimPlaces.check(program, claim, at, findings);
    if (claim instanceof Claim.Invariant invariant) {
      if (invariant.type().isTransition()) {
        onlyForC("transition invariants", at.start());
      }
      check(Usage.of(invariant), invariant.expression(), names, at.of(Field.VALUE));
    } else if (claim instanceof Claim.Contract contract) {
      contract.requires().ifPresent(text -> check(Usage.REQUIRES, text, names, at.of(Field.VALUE)));
      contract.ensures().ifPresent(text -> check(Usage.ENSURES, text, names, at.of(Field.ENSURES)));
    } else if (claim instanceof Claim.GhostUpdate update) {
      for (int i = 0; i < update.updates().size(); i++) {
        Claim.GhostUpdate.NewValue value = update.updates().get(i);
        if (!ghosts.contains(value.variable())) {
          findings.error(
              Code.UNKNOWN_NAME,
              at.ofItem(i),
              value.variable() + " is no ghost variable; declare it");
        }
        check(Usage.GHOST, value.expression(), names, at.ofItem(i));
      }
    }
  }

  private void check(Usage usage, String text, Function<String, Meaning> names, Place place) {
    Set<String> callable = usage == Usage.GHOST ? Set.of() : predicates;
    ExpressionRules.fault(
            text,
            name -> ghosts.contains(name) ? Meaning.VARIABLE : names.apply(name),
            known -> usage.parse(text, language, known, callable))
        .ifPresent(fault -> findings.error(fault.kind(), place, fault.message()));
  }

  private void onlyForC(String what, Place place) {
    if (language != Language.C) {
      findings.warning(
          Code.BAD_STRUCTURE, place, "validators know " + what + " only for C; remove this");
    }
  }
}
