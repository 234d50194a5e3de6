package io.github.witnesskit.yaml;

import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.FieldPlaces;
import io.github.witnesskit.FieldPlaces.Field;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Proof;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads the names that a proof defines: single ghost variables and predicates. */
final class DefinitionReader {
  private final YamlFields fields;
  private final LocationReader locations;

  DefinitionReader(YamlFields fields, LocationReader locations) {
    this.fields = fields;
    this.locations = locations;
  }

  Placed<Proof.Ghost> ghost(YamlNode node) throws InputException {
    YamlNode initial = node.get("initial");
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

  /** The items of its places are its locations. */
  Placed<Proof.PredicateDefinition> predicate(YamlNode node) throws InputException {
    fields.allowKeys(node, Set.of("name", "parameters", "definition", "format", "locations"));
    FieldPlaces.Builder places =
        FieldPlaces.builder(fields.placeOf(node.get("name")))
            .field(Field.VALUE, node.get("definition").line());
    List<Place> applies = new ArrayList<>();
    for (YamlNode location : fields.list(node, "locations")) {
      applies.add(locations.readPlace(location));
      places.item(location.line());
    }
    try {
      List<Proof.Parameter> parameters = new ArrayList<>();
      for (YamlNode parameter : fields.list(node, "parameters")) {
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
