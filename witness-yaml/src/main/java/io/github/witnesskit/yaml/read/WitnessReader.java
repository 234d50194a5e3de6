package io.github.witnesskit.yaml.read;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Reading;
import io.github.witnesskit.Witness;
import io.github.witnesskit.yaml.document.Walker;
import io.github.witnesskit.yaml.spelling.EntryType;
import io.github.witnesskit.yaml.version.Feature;
import io.github.witnesskit.yaml.version.Features;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads the entries of a witness, and makes one witness of them. It takes two steps, because the
 * metadata may come after the content. First each {@link EntryReader} hands its content to the
 * {@link SegmentReader} or the {@link ProofReader}, which keep drafts. Then the {@link
 * MetadataReader} tells the language, the version and the files, and the drafts are finished and
 * checked.
 */
public final class WitnessReader {
  private final Walker walker;
  private final Fields fields;
  private final LocationReader locations;
  private final SegmentReader segments;
  private final ProofReader proof;
  private final List<EntryReader.Head> entries = new ArrayList<>();

  private WitnessReader(Walker walker, String name) {
    this.walker = walker;
    fields = new Fields(name);
    locations = new LocationReader(fields);
    segments = new SegmentReader(fields, locations);
    proof = new ProofReader(fields, locations);
  }

  /** Reads a file, whose name is for messages. */
  public static Reading read(InputStream in, String name) throws InputException {
    return new WitnessReader(new Walker(in, name), name).read();
  }

  /** The same for lint, to which the name is that of a file. */
  public static Reading inspect(InputStream in, String name) throws InputException {
    WitnessReader reader = new WitnessReader(new Walker(in, name), name);
    if (!name.endsWith(".yml") && !name.endsWith(".yml.gz")) {
      reader.fields.findings.warning(
          Code.BAD_STRUCTURE,
          Place.of(name, 1),
          "WitnessLint fails a file whose name does not end in .yml or .yml.gz; rename it");
    }
    return reader.read();
  }

  private Reading read() throws InputException {
    if (!walker.begin()) {
      throw walker.error(Code.NOT_A_WITNESS, 1, "the file is empty");
    }
    int first = walker.line();
    if (!walker.sequence(this::entry)) {
      String expected = "a witness is a YAML list of entries, and this is ";
      if (walker.node().get("entry_type").isPresent()) {
        throw walker.error(Code.BAD_STRUCTURE, first, expected + "one entry; put a dash before it");
      }
      throw walker.error(Code.NOT_A_WITNESS, first, expected + "none");
    }
    if (entries.isEmpty()) {
      throw walker.error(Code.BAD_STRUCTURE, first, "the list has no entry; add one");
    }
    walker.end();
    EntryReader.Head main = mainEntry();
    MetadataReader header = new MetadataReader(main.node(), fields, locations.firstFile());
    for (EntryReader.Head entry : entries) {
      if (entries.size() > 1 && !entry.node().equals(main.node())) {
        header.join(new MetadataReader(entry.node(), fields, locations.firstFile()));
      }
    }
    Metadata metadata = header.metadata();
    locations.list(metadata.files());
    fields.reportNulls(header.version());
    if (header.version().isPresent()) {
      Place place = fields.placeOf(main.node().get("metadata").get("format_version"));
      header.version().get().limits(metadata.language(), place).forEach(fields.findings::add);
    }
    VersionRules rules = new VersionRules(header.version(), metadata.language(), fields.findings);
    entries.forEach(entry -> checkType(entry, metadata, rules));
    if (main.type() == EntryType.VIOLATION) {
      Witness witness = new Witness(metadata, segments.waypoints(metadata.language(), rules));
      return new Reading(
          witness, header.places(), segments.places(), List.of(), fields.findings.list());
    }
    Witness witness = new Witness(metadata, proof.proof(metadata.language(), rules));
    return new Reading(witness, header.places(), proof.places(), List.of(), fields.findings.list());
  }

  private void entry() throws InputException {
    EntryReader.Head entry = new EntryReader(walker, fields, segments, proof).read();
    if (!entries.isEmpty() && !areBothOfProof(entries.get(0), entry)) {
      throw walker.error(
          Code.BAD_STRUCTURE,
          entry.node().line(),
          "a violation witness has one entry, and this is a second; give it a file of its own");
    }
    entries.add(entry);
  }

  private static boolean areBothOfProof(EntryReader.Head one, EntryReader.Head other) {
    return one.type() != EntryType.VIOLATION && other.type() != EntryType.VIOLATION;
  }

  /** The entry whose metadata is the witness's. */
  private EntryReader.Head mainEntry() {
    for (EntryReader.Head entry : entries) {
      if (entry.type().isMain()) {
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
    if (entry.type() == EntryType.GHOSTS) {
      rules.need(Feature.GHOSTS, place);
    } else if (entry.type() == EntryType.PREDICATES) {
      rules.need(Feature.PREDICATES, place);
    } else if (entry.type() == EntryType.VIOLATION && Features.isOnlyOfLeaks(metadata)) {
      rules.prefer(Feature.LEAK, place);
    }
  }
}
