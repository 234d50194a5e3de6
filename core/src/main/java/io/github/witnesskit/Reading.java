package io.github.witnesskit;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.Diagnostic.Place;
import java.util.List;

/** A witness that was read, with what its file says beyond the model. Immutable. */
public final class Reading {
  private final Witness witness;
  private final String file;
  private final List<Integer> lines;
  private final List<Integer> inputFileLines;
  private final List<Diagnostic> findings;

  /**
   * For the implementation of a {@link WitnessFormat}.
   *
   * @param lines the line in the file of each waypoint, or of each claim
   * @param inputFileLines the line in the file of each input file's hash, or else of its name
   */
  public Reading(
      Witness witness,
      String file,
      List<Integer> lines,
      List<Integer> inputFileLines,
      List<Diagnostic> findings) {
    this.witness = requireNonNull(witness);
    this.file = requireNonNull(file);
    this.lines = List.copyOf(lines);
    this.inputFileLines = List.copyOf(inputFileLines);
    this.findings = List.copyOf(findings);
    if (lines.size()
            != witness
                .proof()
                .map(proof -> proof.claims().size())
                .orElse(witness.waypoints().size())
        || inputFileLines.size() != witness.metadata().files().size()) {
      throw new IllegalArgumentException("each waypoint, claim and input file needs its line");
    }
  }

  public Witness witness() {
    return witness;
  }

  /** The name of the witness's file. */
  public String file() {
    return file;
  }

  /** Where the waypoint of an index stands in the witness's file. */
  public Place placeOfWaypoint(int index) {
    return Place.of(file, lines.get(index));
  }

  /** Where the claim of an index stands in the witness's file. */
  public Place placeOfClaim(int index) {
    return Place.of(file, lines.get(index));
  }

  /** Where the input file of an index has its hash, or else its name. */
  public Place placeOfInputFile(int index) {
    return Place.of(file, inputFileLines.get(index));
  }

  /** Where the file breaks the rules of its format and version. */
  public List<Diagnostic> findings() {
    return findings;
  }
}
