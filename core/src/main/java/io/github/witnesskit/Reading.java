package io.github.witnesskit;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.format.FieldPlaces;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * A witness that was read, with what its file says beyond the model. Immutable.
 *
 * <pre>{@code
 * Reading reading = WitnessFormat.read(Path.of("witness.yml"), WitnessFormat.available());
 * Witness read = reading.witness();
 * System.out.println("the first waypoint is at " + reading.placeOfWaypoint(0));
 * }</pre>
 */
@SuppressWarnings("InvalidBlockTag") // Error Prone takes @hidden on a method for a mistake.
public final class Reading {
  /**
   * A waypoint that the file has beside the witness's own, such as an edge off a graph's path.
   *
   * @hidden for witnesskit's own modules
   */
  public record Stray(Waypoint waypoint, FieldPlaces places) {}

  /**
   * The invariant of a graph's node, which the model does not hold.
   *
   * @param function the one whose variables it is about, if the graph tells
   * @hidden for witnesskit's own modules
   */
  public record NodeInvariant(String expression, Optional<String> function, Place place) {}

  private final Witness witness;
  private final FieldPlaces metadata;
  private final List<FieldPlaces> parts;
  private final List<Stray> strays;
  private final List<Diagnostic> findings;
  private final List<NodeInvariant> nodeInvariants;

  /**
   * A witness with the places of its parts.
   *
   * @param metadata see {@link #metadataPlaces}
   * @param parts see {@link #partPlaces}
   * @hidden for witnesskit's own modules
   */
  public Reading(
      Witness witness,
      FieldPlaces metadata,
      List<FieldPlaces> parts,
      List<Stray> strays,
      List<Diagnostic> findings) {
    this(witness, metadata, parts, strays, findings, List.of());
  }

  /**
   * For a graph, whose nodes may have invariants.
   *
   * @hidden for witnesskit's own modules
   */
  public Reading(
      Witness witness,
      FieldPlaces metadata,
      List<FieldPlaces> parts,
      List<Stray> strays,
      List<Diagnostic> findings,
      List<NodeInvariant> nodeInvariants) {
    this.nodeInvariants = List.copyOf(nodeInvariants);
    this.witness = requireNonNull(witness);
    this.metadata = requireNonNull(metadata);
    this.parts = List.copyOf(parts);
    this.strays = List.copyOf(strays);
    this.findings = List.copyOf(findings);
    int expected =
        witness
            .proof()
            .map(proof -> proof.claims().size() + proof.ghosts().size() + proof.predicates().size())
            .orElse(witness.waypoints().size());
    if (parts.size() != expected) {
      throw new IllegalArgumentException("each waypoint, claim, ghost and predicate needs a place");
    }
  }

  /**
   * A witness that is in no file, or whose {@link WitnessFormat} keeps no places. The program's
   * places stand for its own.
   */
  public static Reading of(Witness witness) {
    List<FieldPlaces> parts = new ArrayList<>();
    FieldPlaces nowhere = FieldPlaces.at(Place.NONE);
    witness.waypoints().forEach(waypoint -> parts.add(FieldPlaces.at(waypoint.location().place())));
    Proof proof = witness.proof().orElse(null);
    if (proof != null) {
      proof.claims().forEach(claim -> parts.add(FieldPlaces.at(claim.location().place())));
      parts.addAll(Collections.nCopies(proof.ghosts().size() + proof.predicates().size(), nowhere));
    }
    return new Reading(witness, nowhere, parts, List.of(), List.of());
  }

  public Witness witness() {
    return witness;
  }

  /** The name of the witness's file. */
  public String file() {
    return metadata.start().file();
  }

  /** Where the waypoint of an index stands in the witness's file. */
  public Place placeOfWaypoint(int index) {
    return parts.get(index).start();
  }

  /**
   * Where the input file of an index has its hash, or else its name.
   *
   * @hidden for witnesskit's own modules
   */
  public Place placeOfInputFile(int index) {
    return metadata.ofItem(index);
  }

  /**
   * The places of the metadata, whose items are the input files.
   *
   * @hidden for witnesskit's own modules
   */
  public FieldPlaces metadataPlaces() {
    return metadata;
  }

  /**
   * The places of the waypoints; or of the claims, then the ghosts, and then the predicates.
   *
   * @hidden for witnesskit's own modules
   */
  public List<FieldPlaces> partPlaces() {
    return parts;
  }

  /**
   * What lint checks too, each by itself.
   *
   * @hidden for witnesskit's own modules
   */
  public List<Stray> strays() {
    return strays;
  }

  /**
   * The invariants of a graph, which lint checks too.
   *
   * @hidden for witnesskit's own modules
   */
  public List<NodeInvariant> nodeInvariants() {
    return nodeInvariants;
  }

  /** Where the file breaks the rules of its format and version. */
  public List<Diagnostic> findings() {
    return findings;
  }
}
