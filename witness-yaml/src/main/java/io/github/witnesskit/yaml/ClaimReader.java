package io.github.witnesskit.yaml;

import static io.github.witnesskit.io.Printable.excerpt;

import io.github.witnesskit.Claim;
import io.github.witnesskit.Code;
import io.github.witnesskit.FieldPlaces;
import io.github.witnesskit.FieldPlaces.Field;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads single invariants, contracts and ghost updates. */
final class ClaimReader {
  private static final Set<String> INVARIANT_KEYS =
      Set.of("type", "location", "value", "format", "labels");
  private static final Set<String> CONTRACT_KEYS =
      Set.of("type", "location", "requires", "ensures", "format", "labels");
  private static final Map<String, Claim.Invariant.Type> TYPES =
      YamlWords.index(Claim.Invariant.Type.values(), YamlWords::of);

  private final YamlFields fields;
  private final LocationReader locations;

  ClaimReader(YamlFields fields, LocationReader locations) {
    this.fields = fields;
    this.locations = locations;
  }

  Placed<Claim> invariant(YamlNode node) throws InputException {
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

  Placed<Claim> contract(YamlNode node) throws InputException {
    fields.allowKeys(node, CONTRACT_KEYS);
    fields.word(node, "type", Map.of(YamlWords.CONTRACT, true));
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

  Placed<Claim> ghostUpdate(YamlNode node) throws InputException {
    fields.allowKeys(node, Set.of("location", "updates"));
    if (!node.get("updates").isPresent()) {
      throw fields.malformed(node, "updates is missing; add the list");
    }
    FieldPlaces.Builder places = FieldPlaces.builder(fields.placeOf(node));
    List<Claim.GhostUpdate.NewValue> values = new ArrayList<>();
    List<YamlNode> formats = new ArrayList<>();
    for (YamlNode update : fields.list(node, "updates")) {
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

  private List<String> labels(YamlNode claim) throws InputException {
    List<String> labels = new ArrayList<>(0);
    for (YamlNode node : fields.list(claim, "labels")) {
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
}
