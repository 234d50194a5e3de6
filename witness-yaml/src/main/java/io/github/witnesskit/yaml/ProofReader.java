package io.github.witnesskit.yaml;

import io.github.witnesskit.Claim;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.FieldPlaces;
import io.github.witnesskit.FieldPlaces.Field;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Proof;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.io.Limits;
import io.github.witnesskit.yaml.YamlFormat.Version;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Gathers the content of all entries of a correctness witness into one proof. */
final class ProofReader {
  private static final Set<String> CLAIM = Set.of("invariant", "contract");

  private final YamlFields fields;
  private final LocationReader locations;
  private final ClaimReader claimReader;
  private final DefinitionReader definitionReader;
  private final List<Placed<Claim>> claims = new ArrayList<>();
  private final List<Placed<Claim>> updates = new ArrayList<>();
  private final List<Placed<Proof.Ghost>> ghosts = new ArrayList<>();
  private final List<Placed<Proof.PredicateDefinition>> predicates = new ArrayList<>();

  ProofReader(YamlFields fields, LocationReader locations) {
    this.fields = fields;
    this.locations = locations;
    claimReader = new ClaimReader(fields, locations);
    definitionReader = new DefinitionReader(fields, locations);
  }

  /** Adds an item of an invariant_set. */
  void addClaim(YamlNode item) throws InputException {
    fields.allowKeys(item, CLAIM);
    if (item.get("invariant").isPresent()) {
      claims.add(claimReader.invariant(item.get("invariant")));
    }
    if (item.get("contract").isPresent()) {
      claims.add(claimReader.contract(item.get("contract")));
    }
    requireFew(item);
  }

  /** Adds an item of a predicate_definition_set. */
  void addPredicate(YamlNode item) throws InputException {
    fields.allowKeys(item, Set.of("predicate_definition"));
    predicates.add(definitionReader.predicate(item.get("predicate_definition")));
    requireFew(item);
  }

  /** Adds the content of a ghost_instrumentation. */
  void addGhosts(YamlNode content) throws InputException {
    fields.allowKeys(content, Set.of("ghost_variables", "ghost_updates"));
    for (YamlNode ghost : fields.list(content, "ghost_variables")) {
      ghosts.add(definitionReader.ghost(ghost));
    }
    for (YamlNode update : fields.list(content, "ghost_updates")) {
      updates.add(claimReader.ghostUpdate(update));
    }
    requireFew(content);
  }

  Proof proof(Language language, VersionRules rules) throws InputException {
    Set<String> callable = new HashSet<>();
    predicates.forEach(predicate -> callable.add(predicate.part().name()));
    List<Claim> placed = new ArrayList<>();
    for (Placed<Claim> read : claims) {
      Claim claim = read.part();
      if (claim instanceof Claim.Contract) {
        rules.need(Version.V2_1, "a contract", read.places().start());
      } else if (claim instanceof Claim.Invariant invariant && invariant.type().isTransition()) {
        rules.need(Version.V2_1, "a transition invariant", read.places().start());
      }
      checkFormats(read, Extension.of(claim, language, callable), rules);
      placed.add(claim.at(locations.listed(claim.location(), read.places())));
    }
    for (Placed<Claim> read : updates) {
      checkFormats(read, Extension.NONE, rules);
      placed.add(read.part().at(locations.listed(read.part().location(), read.places())));
    }
    ghosts.forEach(ghost -> checkFormats(ghost, Extension.NONE, rules));
    List<Proof.PredicateDefinition> defined = new ArrayList<>();
    for (Placed<Proof.PredicateDefinition> read : predicates) {
      checkFormats(read, Extension.of(read.part().definition(), language, callable), rules);
      defined.add(listed(read));
    }
    return new Proof(placed, ghosts.stream().map(Placed::part).toList(), defined);
  }

  /** In the order of {@link Reading#partPlaces}. */
  List<FieldPlaces> places() {
    return Stream.of(claims, updates, ghosts, predicates)
        .flatMap(List::stream)
        .map(Placed::places)
        .toList();
  }

  private void requireFew(YamlNode last) throws InputException {
    int parts = claims.size() + updates.size() + ghosts.size() + predicates.size();
    Limits.requireFewParts(parts, fields.placeOf(last), "claims and definitions");
  }

  private void checkFormats(Placed<?> read, Extension extension, VersionRules rules) {
    for (YamlNode format : read.formats()) {
      rules.claimFormat(
          extension,
          format.text().orElse(""),
          read.places().of(Field.VALUE),
          fields.placeOf(format));
    }
  }

  private Proof.PredicateDefinition listed(Placed<Proof.PredicateDefinition> read)
      throws InputException {
    Proof.PredicateDefinition predicate = read.part();
    List<Place> places = new ArrayList<>();
    for (Place place : predicate.places()) {
      String file = locations.listed(place.file(), read.places().ofItem(places.size()));
      places.add(new Place(file, place.line(), place.column()));
    }
    return new Proof.PredicateDefinition(
        predicate.name(), predicate.parameters(), predicate.definition(), places);
  }
}
