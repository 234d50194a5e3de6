package io.github.witnesskit.yaml.write;

import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.lint.WellFormed;
import io.github.witnesskit.yaml.spelling.EntryType;
import io.github.witnesskit.yaml.spelling.Spelling;
import io.github.witnesskit.yaml.spelling.WaypointType;
import io.github.witnesskit.yaml.version.FormatVersion;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes a witness as the model has it. {@link Output} prints the head of an entry, {@link
 * ProofWriter} the content of a proof, and this class that of a violation:
 *
 * <pre>
 *   content:
 *   - segment:
 *     - waypoint:
 *         type: "function_return"
 *         action: "follow"
 *         constraint:
 *           value: "\\result == 42"
 *           format: "ext_c_expression"
 *         location:
 *           file_name: "main.c"
 *           line: 7
 *           column: 33
 *   - segment:
 *     - waypoint:
 *         type: "target"
 *         action: "follow"
 *         location:
 *           file_name: "main.c"
 *           line: 9
 * </pre>
 */
public final class WitnessWriter {
  private final Output out;

  /** If one waypoint is not in the main thread, each has a {@code thread_id}. */
  private boolean threads;

  private WitnessWriter(Output out) {
    this.out = out;
  }

  /**
   * Writes in the requested version, or else the default, and returns that version.
   *
   * @throws IllegalArgumentException if that cannot express the witness
   */
  public static FormatVersion write(
      Witness witness, @Nullable FormatVersion requested, OutputStream stream) throws IOException {
    Demands.requireTask(witness);
    WellFormed.require(witness);
    Demands.requireExpressible(witness);
    FormatVersion version = VersionChoice.of(witness, requested);
    Output out = new Output(witness.metadata(), version, stream);
    if (witness.proof().isPresent()) {
      new ProofWriter(witness.proof().get(), out).write();
    } else {
      new WitnessWriter(out).segments(witness.waypoints());
    }
    out.finish();
    return version;
  }

  private void segments(List<Waypoint> waypoints) throws IOException {
    boolean empty = true;

    for (Waypoint waypoint : waypoints) {
      empty &= waypoint.location().isAnywhere();
      threads |= waypoint.thread() != 0;
    }
    out.entry(EntryType.VIOLATION);
    out.list("  content:", empty);
    Waypoint previous = null;
    for (Waypoint waypoint : waypoints) {
      if (waypoint.location().isAnywhere()) {
        continue;
      }
      if (beginsSegment(previous, waypoint)) {
        out.raw("  - segment:\n");
      }
      out.raw("    - waypoint:\n");
      waypoint(waypoint);
      out.endItem();
      previous = waypoint;
    }
  }

  /** A segment goes on after a waypoint to avoid, and the targets of a data race share one. */
  private static boolean beginsSegment(@Nullable Waypoint previous, Waypoint waypoint) {
    if (previous == null) {
      return true;
    }
    boolean furtherTarget =
        previous instanceof Waypoint.Target && waypoint instanceof Waypoint.Target;
    return previous.action() != Action.AVOID && !furtherTarget;
  }

  private void waypoint(Waypoint waypoint) {
    out.word("        type: ", WaypointType.of(waypoint).key);
    out.word("        action: ", Spelling.of(waypoint.action()));
    if (threads) {
      out.number("        thread_id: ", waypoint.thread());
    }
    if (waypoint instanceof Waypoint.FunctionReturn call) {
      constraint(call.constraint().text(out.language), out.extendedFormat);
    } else if (waypoint instanceof Waypoint.Assumption assumption) {
      constraint(assumption.constraint().text(out.language), out.plainFormat);
    } else if (waypoint instanceof Waypoint.Visit) {
      constraint(Waypoint.Visit.expression(out.language), out.plainFormat);
    } else if (waypoint instanceof Waypoint.Branching branching) {
      out.string("        constraint:\n          value: ", branching.branch());
    }
    out.raw("        location:\n");
    out.location("          ", waypoint.location());
  }

  private void constraint(String expression, String format) {
    out.string("        constraint:\n          value: ", expression);
    out.word("          format: ", format);
  }
}
