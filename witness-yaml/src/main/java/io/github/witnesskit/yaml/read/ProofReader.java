package io.github.witnesskit.yaml.read;

import static io.github.witnesskit.text.Printable.excerpt;

import io.github.witnesskit.Claim;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Proof;
import io.github.witnesskit.Reading;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.format.FieldPlaces;
import io.github.witnesskit.format.FieldPlaces.Field;
import io.github.witnesskit.io.Limits;
import io.github.witnesskit.yaml.document.Node;
import io.github.witnesskit.yaml.spelling.Spelling;
import io.github.witnesskit.yaml.version.Extension;
import io.github.witnesskit.yaml.version.Feature;
import io.github.witnesskit.yaml.version.Features;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Gathers the content of all entries of a correctness witness into one proof. */
final class ProofReader {
  /**
   * A part of a proof as its file has it, before the language and version are known.
   *
   * @param formats the nodes that state the formats of its expressions
   */
  private record Placed<T>(T part, FieldPlaces places, List<Node> formats) {}

  private static final Set<String> CLAIM = Set.of("invariant", "contract");
  private static final Set<String> INVARIANT_KEYS =
      Set.of("type", "location", "value", "format", "labels");
  private static final Set<String> CONTRACT_KEYS =
      Set.of("type", "location", "requires", "ensures", "format", "labels");
  private static final Map<String, Claim.Invariant.Type> TYPES =
      Spelling.index(Claim.Invariant.Type.values(), Spelling::of);

  private final Fields fields;
  private final LocationReader locations;
  private final List<Placed<Claim>> claims = new ArrayList<>();
  private final List<Placed<Claim>> updates = new ArrayList<>();
  private final List<Placed<Proof.Ghost>> ghosts = new ArrayList<>();
  private final List<Placed<Proof.PredicateDefinition>> predicates = new ArrayList<>();

  ProofReader(Fields fields, LocationReader locations) {
    this.fields = fields;
    this.locations = locations;
  }

  /** Adds an item of an invariant_set. */
  void addClaim(Node item) throws InputException {
    fields.allowKeys(item, CLAIM);
    Node invariant = item.get("invariant");
    if (invariant.get("type").text().orElse("").equals(Spelling.CONTRACT)) {
      // CPAchecker and Ultimate write a contract under this key.
      claims.add(contract(invariant));
    } else if (invariant.isPresent()) {
      claims.add(invariant(invariant));
    }
    if (item.get("contract").isPresent()) {
      claims.add(contract(item.get("contract")));
    }
    requireFew(item);
  }

  /** Adds an item of a predicate_definition_set. */
  void addPredicate(Node item) throws InputException {
    fields.allowKeys(item, Set.of("predicate_definition"));
    predicates.add(predicate(item.get("predicate_definition")));
    requireFew(item);
  }

  /** Adds the content of a ghost_instrumentation. */
  void addGhosts(Node content) throws InputException {
    fields.allowKeys(content, Set.of("ghost_variables", "ghost_updates"));
    for (Node ghost : fields.list(content, "ghost_variables")) {
      ghosts.add(ghost(ghost));
    }
    for (Node update : fields.list(content, "ghost_updates")) {
      updates.add(ghostUpdate(update));
    }
    requireFew(content);
  }

  Proof proof(Language language, VersionRules rules) throws InputException {
    Set<String> callable = new HashSet<>();
    predicates.forEach(predicate -> callable.add(predicate.part().name()));
    List<Claim> placed = new ArrayList<>();
    for (Placed<Claim> read : claims) {
      Claim claim = read.part();
      Optional<Feature> ofType = Features.ofType(claim);
      if (ofType.isPresent()) {
        rules.need(ofType.get(), read.places().start());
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

  private void requireFew(Node last) throws InputException {
    int parts = claims.size() + updates.size() + ghosts.size() + predicates.size();
    Limits.requireFewParts(parts, fields.placeOf(last), "claims and definitions");
  }

  private void checkFormats(Placed<?> read, Extension extension, VersionRules rules) {
    for (Node format : read.formats()) {
      rules.claim(
          extension,
          read.places().of(Field.VALUE),
          format.text().orElse(""),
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

  /** Reads {@code {type: "loop_invariant", location: ..., value: "i != n", format: ...}}. */
  private Placed<Claim> invariant(Node node) throws InputException {
    fields.allowKeys(node, INVARIANT_KEYS);
    FieldPlaces.Builder places =
        FieldPlaces.builder(fields.placeOf(node)).field(Field.VALUE, node.get("value").line());
    Claim claim =
        new Claim.Invariant(
            fields.word(node, "type", TYPES),
            locations.read(node.get("location"), places),
            fields.string(node, "value"),
            labels(node));
    return new Placed<>(claim, places.build(), List.of(node.get("format")));
  }

  /** Reads {@code {type: "function_contract", location: ..., requires: "n != 0", format: ...}}. */
  private Placed<Claim> contract(Node node) throws InputException {
    fields.allowKeys(node, CONTRACT_KEYS);
    fields.word(node, "type", Map.of(Spelling.CONTRACT, true));
    Optional<String> requires = fields.optionalString(node, "requires");
    Optional<String> ensures = fields.optionalString(node, "ensures");
    if (requires.isEmpty() && ensures.isEmpty()) {
      throw fields.malformed(node, "a contract needs requires, ensures or both; add one");
    }
    FieldPlaces.Builder places =
        FieldPlaces.builder(fields.placeOf(node))
            .field(Field.VALUE, node.get("requires").line())
            .field(Field.ENSURES, node.get("ensures").line());
    Location at = locations.read(node.get("location"), places);
    return new Placed<>(
        new Claim.Contract(at, requires, ensures, labels(node)),
        places.build(),
        List.of(node.get("format")));
  }

  /** Reads {@code {location: ..., updates: [{variable: "locked", value: "1", format: ...}]}}. */
  private Placed<Claim> ghostUpdate(Node node) throws InputException {
    fields.allowKeys(node, Set.of("location", "updates"));
    if (!node.get("updates").isPresent()) {
      throw fields.malformed(node, "updates is missing; add the list");
    }
    FieldPlaces.Builder places = FieldPlaces.builder(fields.placeOf(node));
    List<Claim.GhostUpdate.NewValue> values = new ArrayList<>();
    List<Node> formats = new ArrayList<>();
    for (Node update : fields.list(node, "updates")) {
      fields.allowKeys(update, Set.of("variable", "value", "format"));
      try {
        values.add(
            new Claim.GhostUpdate.NewValue(
                fields.string(update, "variable"), fields.string(update, "value")));
      } catch (IllegalArgumentException e) {
        throw fields.malformed(update.get("variable"), e.getMessage() + "; name a ghost");
      }
      places.item(update.get("value").line());
      formats.add(update.get("format"));
    }
    Location at = locations.read(node.get("location"), places);
    return new Placed<>(new Claim.GhostUpdate(at, values), places.build(), formats);
  }

  private List<String> labels(Node claim) throws InputException {
    List<String> labels = new ArrayList<>(0);
    for (Node node : fields.list(claim, "labels")) {
      String label = node.text().orElseThrow(() -> fields.malformed(node, "a label is a string"));
      if (!label.equals("inductive")) {
        fields.warning(
            Code.UNKNOWN_KEY,
            node,
            "the label " + excerpt(label) + " is ignored; only inductive is known");
      }
      labels.add(label);
    }
    return labels;
  }

  /** Reads {@code {name: "locked", type: "int", scope: "global", initial: {value: "0", ...}}}. */
  private Placed<Proof.Ghost> ghost(Node node) throws InputException {
    Node initial = node.get("initial");
    fields.allowKeys(node, Set.of("name", "type", "scope", "initial"));
    fields.allowKeys(initial, Set.of("value", "format"));
    fields.word(node, "scope", Map.of("global", true));
    if (!initial.isPresent()) {
      throw fields.malformed(initial, "initial is missing; add it, with a value and a format");
    }
    try {
      return new Placed<>(
          new Proof.Ghost(
              fields.string(node, "name"),
              fields.string(node, "type"),
              fields.string(initial, "value")),
          FieldPlaces.builder(fields.placeOf(node.get("name")))
              .field(Field.VALUE, initial.get("value").line())
              .build(),
          List.of(initial.get("format")));
    } catch (IllegalArgumentException e) {
      throw fields.malformed(node, e.getMessage() + "; correct it");
    }
  }

  /**
   * Reads {@code {name: "even", parameters: [...], definition: "n % 2 == 0", locations: [...]}}.
   * The items of its places are its locations.
   */
  private Placed<Proof.PredicateDefinition> predicate(Node node) throws InputException {
    fields.allowKeys(node, Set.of("name", "parameters", "definition", "format", "locations"));
    FieldPlaces.Builder places =
        FieldPlaces.builder(fields.placeOf(node.get("name")))
            .field(Field.VALUE, node.get("definition").line());
    List<Place> applies = new ArrayList<>();
    for (Node location : fields.list(node, "locations")) {
      applies.add(locations.readPlace(location));
      places.item(location.line());
    }
    try {
      List<Proof.Parameter> parameters = new ArrayList<>();
      for (Node parameter : fields.list(node, "parameters")) {
        fields.allowKeys(parameter, Set.of("name", "type"));
        parameters.add(
            new Proof.Parameter(
                fields.string(parameter, "name"), fields.string(parameter, "type")));
      }
      return new Placed<>(
          new Proof.PredicateDefinition(
              fields.string(node, "name"), parameters, fields.string(node, "definition"), applies),
          places.build(),
          List.of(node.get("format")));
    } catch (IllegalArgumentException e) {
      throw fields.malformed(node, e.getMessage() + "; correct it");
    }
  }
}
