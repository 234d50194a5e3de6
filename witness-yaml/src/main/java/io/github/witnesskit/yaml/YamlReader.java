package io.github.witnesskit.yaml;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Reading;
import io.github.witnesskit.Witness;
import io.github.witnesskit.yaml.YamlFormat.Version;
import java.util.ArrayList;
import java.util.List;

/** Reads the entries of a witness, and makes one witness of them. */
final class YamlReader {
  private final YamlEvents events;
  private final YamlFields fields;
  private final LocationReader locations;
  private final SegmentReader segments;
  private final ProofReader proof;
  private final List<EntryReader.Head> entries = new ArrayList<>();

  YamlReader(YamlEvents events, String name) {
    this.events = events;
    fields = new YamlFields(name);
    locations = new LocationReader(fields);
    segments = new SegmentReader(fields, locations);
    proof = new ProofReader(fields, locations);
  }

  Reading read() throws InputException {
    if (!events.begin()) {
      throw events.error(Code.NOT_A_WITNESS, 1, "the file is empty");
    }
    int first = events.line();
    if (!events.sequence(this::entry)) {
      boolean bare = events.node().get("entry_type").isPresent();
      throw events.error(
          bare ? Code.BAD_STRUCTURE : Code.NOT_A_WITNESS,
          first,
          "a witness is a YAML list of entries, and this is "
              + (bare ? "one entry; put a dash before it" : "none"));
    }
    if (entries.isEmpty()) {
      throw events.error(Code.BAD_STRUCTURE, first, "the list has no entry; add one");
    }
    events.end();
    EntryReader.Head main = mainEntry();
    MetadataReader header = new MetadataReader(main.node(), fields, locations.firstFile());
    for (EntryReader.Head entry : entries) {
      if (entries.size() > 1 && !entry.node().equals(main.node())) {
        header.join(new MetadataReader(entry.node(), fields, locations.firstFile()));
      }
    }
    Metadata metadata = header.metadata();
    locations.list(metadata.files());
    VersionRules rules = new VersionRules(header.version(), metadata.language(), fields.findings);
    entries.forEach(entry -> checkType(entry, metadata, rules));
    boolean violation = main.type().equals(YamlWords.VIOLATION);
    Witness witness =
        violation
            ? new Witness(metadata, segments.waypoints(metadata.language(), rules))
            : new Witness(metadata, proof.proof(metadata.language(), rules));
    return new Reading(
        witness,
        header.places(),
        violation ? segments.places() : proof.places(),
        List.of(),
        fields.findings.list());
  }

  private void entry() throws InputException {
    EntryReader.Head entry = new EntryReader(events, fields, segments, proof).read();
    if (!entries.isEmpty()
        && (entry.type().equals(YamlWords.VIOLATION)
            || entries.get(0).type().equals(YamlWords.VIOLATION))) {
      throw events.error(
          Code.BAD_STRUCTURE,
          entry.node().line(),
          "a violation witness has one entry, and this is a second; give it a file of its own");
    }
    entries.add(entry);
  }

  /** The entry whose metadata is the witness's. */
  private EntryReader.Head mainEntry() {
    for (EntryReader.Head entry : entries) {
      if (entry.type().equals(YamlWords.VIOLATION) || entry.type().equals(YamlWords.INVARIANTS)) {
        return entry;
      }
    }
    fields.error(
        Code.BAD_STRUCTURE,
        entries.get(0).node(),
        "a correctness witness needs an invariant_set; add one, whose content may be []");
    return entries.get(0);
  }

  private void checkType(EntryReader.Head entry, Metadata metadata, VersionRules rules) {
    Place place = fields.placeOf(entry.node().get("entry_type"));
    if (entry.type().equals(YamlWords.GHOSTS)) {
      rules.need(Version.V2_1, entry.type(), place);
    } else if (entry.type().equals(YamlWords.PREDICATES)) {
      rules.need(Version.V2_4, entry.type(), place);
    } else if (entry.type().equals(YamlWords.VIOLATION)
        && rules.isBefore(Version.V2_3)
        && metadata.property().filter(VersionChoice::isOnlyOfLeaks).isPresent()) {
      fields.findings.warning(
          Code.NEEDS_LATER_VERSION, place, "a leak needs version 2.3; raise format_version");
    }
  }
}
