package io.github.witnesskit.lint;

import io.github.witnesskit.Claim;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Proof;
import io.github.witnesskit.Reading;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.expression.Expressions;
import io.github.witnesskit.expression.Usage;
import io.github.witnesskit.expression.Vocabulary;
import io.github.witnesskit.format.FieldPlaces;
import io.github.witnesskit.format.FieldPlaces.Field;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.resolve.Resolver;
import io.github.witnesskit.source.Scope.Meaning;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The rules for the claims, ghosts and predicates of one correctness witness.
 *
 * <p>A proof that was read is checked as a whole. One that is being written is built up here: each
 * {@code admit} checks one part by the same rules, and lets later parts use its name.
 */
public final class ProofRules {
  private static final FieldPlaces NOWHERE = FieldPlaces.at(Place.NONE);

  private final Language language;
  private final @Nullable Program program;
  private final OwnNames own;
  private final Function<String, Meaning> anywhere;
  private final Set<String> ghosts = new HashSet<>();
  private final Set<String> predicates = new HashSet<>();

  ProofRules(Language language, @Nullable Program program) {
    this.language = language;
    this.program = program;
    if (program == null) {
      own = new OwnNames(null);
      anywhere = Expressions.ANY_NAME;
    } else {
      own = new OwnNames(program.resolver());
      anywhere = program.names()::anywhere;
    }
  }

  /** The rules for a proof that has no parts yet. */
  public static ProofRules forNewProof(Resolver resolver) {
    return new ProofRules(resolver.language(), new Program(resolver, resolver.property()));
  }

  /**
   * Lets later parts use a ghost.
   *
   * @throws InputException for its first error
   */
  public void admit(Proof.Ghost ghost) throws InputException {
    Diagnostics findings = new Diagnostics();
    checkName(ghost.name(), Place.NONE, findings);
    checkGhost(ghost, NOWHERE, findings);
    throwFirstError(findings);
    ghosts.add(ghost.name());
  }

  /**
   * Lets later parts call a predicate. It applies to whole files, so it sees only their globals.
   *
   * @throws InputException for its first error
   */
  public void admit(Proof.PredicateDefinition predicate) throws InputException {
    Diagnostics findings = new Diagnostics();
    checkName(predicate.name(), Place.NONE, findings);
    boolean isNew = predicates.add(predicate.name()); // It may call itself.
    checkPredicate(predicate, own::global, NOWHERE, findings);
    if (isNew) {
      predicates.remove(predicate.name());
    }
    throwFirstError(findings);
    predicates.add(predicate.name());
  }

  /**
   * Checks a claim that may use the ghosts and predicates that were admitted.
   *
   * @param hidden the program's names that it must not use, even if they are in scope
   * @throws InputException for its first error
   */
  public void admit(Claim claim, Predicate<String> hidden) throws InputException {
    Diagnostics findings = new Diagnostics();
    Function<String, Meaning> names = checkPlace(claim, NOWHERE, findings);
    checkExpressions(
        claim,
        name -> hidden.test(name) ? Meaning.UNDECLARED : names.apply(name),
        NOWHERE,
        findings);
    throwFirstError(findings);
  }

  /** Lets no later claim use a ghost. */
  public void forgetGhosts() {
    ghosts.clear();
  }

  /** Checks a whole proof, whose parts are numbered as in {@link Reading#partPlaces}. */
  void check(Proof proof, IntFunction<FieldPlaces> places, Diagnostics findings) {
    int firstGhost = proof.claims().size();
    int firstPredicate = firstGhost + proof.ghosts().size();
    for (int i = 0; i < proof.ghosts().size(); i++) {
      String name = proof.ghosts().get(i).name();
      checkName(name, places.apply(firstGhost + i).start(), findings);
      ghosts.add(name);
    }
    for (int i = 0; i < proof.predicates().size(); i++) {
      String name = proof.predicates().get(i).name();
      checkName(name, places.apply(firstPredicate + i).start(), findings);
      predicates.add(name);
    }
    for (int i = 0; i < proof.ghosts().size(); i++) {
      checkGhost(proof.ghosts().get(i), places.apply(firstGhost + i), findings);
    }
    for (int i = 0; i < proof.predicates().size(); i++) {
      checkPredicate(
          proof.predicates().get(i), anywhere, places.apply(firstPredicate + i), findings);
    }
    for (int i = 0; i < proof.claims().size(); i++) {
      Claim claim = proof.claims().get(i);
      FieldPlaces at = places.apply(i);
      checkExpressions(claim, checkPlace(claim, at, findings), at, findings);
    }
  }

  private void checkName(String name, Place place, Diagnostics findings) {
    warnUnlessC("ghosts and predicates", place, findings);
    try {
      own.take(name);
    } catch (InputException e) {
      findings.error(e.diagnostic().kind(), place, e.diagnostic().message());
    }
  }

  private void checkGhost(Proof.Ghost ghost, FieldPlaces at, Diagnostics findings) {
    Function<String, Meaning> names = language == Language.C ? own::global : anywhere;
    checkText(Usage.GHOST, ghost.initial(), names, at.of(Field.VALUE), findings);
  }

  private void checkPredicate(
      Proof.PredicateDefinition predicate,
      Function<String, Meaning> outside,
      FieldPlaces at,
      Diagnostics findings) {
    Set<String> parameters = new HashSet<>();
    for (Proof.Parameter parameter : predicate.parameters()) {
      if (!parameters.add(parameter.name())) {
        findings.error(
            Code.NAME_TAKEN, at.start(), "two parameters are " + parameter.name() + "; rename one");
      }
    }
    Function<String, Meaning> names = Vocabulary.withParameters(predicate, outside);
    checkText(Usage.PREDICATE, predicate.definition(), names, at.of(Field.VALUE), findings);
    if (program != null) {
      for (int i = 0; i < predicate.places().size(); i++) {
        ClaimPlaces.check(program, predicate.places().get(i), at.ofItem(i), findings);
      }
    }
  }

  /** Returns what names mean at the claim's place. */
  private Function<String, Meaning> checkPlace(Claim claim, FieldPlaces at, Diagnostics findings) {
    if (program == null) {
      return Expressions.ANY_NAME;
    }
    return ClaimPlaces.check(program, claim, at, findings);
  }

  private void checkExpressions(
      Claim claim, Function<String, Meaning> names, FieldPlaces at, Diagnostics findings) {
    if (claim instanceof Claim.Invariant invariant) {
      if (invariant.type().isTransition()) {
        warnUnlessC("transition invariants", at.start(), findings);
      }
      checkText(Usage.of(invariant), invariant.expression(), names, at.of(Field.VALUE), findings);
    } else if (claim instanceof Claim.Contract contract) {
      if (contract.requires().isPresent()) {
        checkText(Usage.REQUIRES, contract.requires().get(), names, at.of(Field.VALUE), findings);
      }
      if (contract.ensures().isPresent()) {
        checkText(Usage.ENSURES, contract.ensures().get(), names, at.of(Field.ENSURES), findings);
      }
    } else if (claim instanceof Claim.GhostUpdate update) {
      for (int i = 0; i < update.updates().size(); i++) {
        Claim.GhostUpdate.NewValue value = update.updates().get(i);
        if (!ghosts.contains(value.variable())) {
          findings.error(
              Code.UNKNOWN_NAME,
              at.ofItem(i),
              value.variable() + " is no ghost variable; declare it");
        }
        checkText(Usage.GHOST, value.expression(), names, at.ofItem(i), findings);
      }
    }
  }

  private void checkText(
      Usage usage,
      String text,
      Function<String, Meaning> names,
      Place place,
      Diagnostics findings) {
    Set<String> callable = usage == Usage.GHOST ? Set.of() : predicates;
    new ExpressionRules(language, program, findings)
        .check(
            text,
            name -> ghosts.contains(name) ? Meaning.VARIABLE : names.apply(name),
            known -> Optional.of(usage.parse(text, language, known, callable)),
            place)
        .ifPresent(fault -> findings.error(fault.kind(), place, fault.message()));
  }

  private void warnUnlessC(String what, Place place, Diagnostics findings) {
    if (language != Language.C) {
      findings.warning(
          Code.BAD_STRUCTURE, place, "validators know " + what + " only for C; remove this");
    }
  }

  private static void throwFirstError(Diagnostics findings) throws InputException {
    for (Diagnostic finding : findings.list()) {
      if (finding.severity() == Severity.ERROR) {
        throw new InputException(finding);
      }
    }
  }
}
