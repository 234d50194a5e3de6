package io.github.witnesskit.yaml;

import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.yaml.YamlFormat.Version;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a witness as the model has it. This class has the violations. */
final class YamlWriter {
  private final YamlOutput out;

  private YamlWriter(YamlOutput out) {
    this.out = out;
  }

  /**
   * Writes in the requested version, or else the default.
   *
   * @throws IllegalArgumentException if that cannot express the witness
   */
  static void write(Witness witness, @Nullable Version requested, OutputStream stream)
      throws IOException {
    YamlDemands.requireExpressible(witness);
    YamlOutput out =
        new YamlOutput(witness.metadata(), VersionChoice.of(witness, requested), stream);
    if (witness.proof().isPresent()) {
      new ProofWriter(witness.proof().get(), out).write();
    } else {
      new YamlWriter(out).segments(witness.waypoints());
    }
    out.finish();
  }

  private void segments(List<Waypoint> waypoints) throws IOException {
    boolean empty = true;
    boolean threads = false;
    for (Waypoint waypoint : waypoints) {
      empty &= waypoint.location().isAnywhere();
      threads |= waypoint.thread() != 0;
    }
    out.entry(YamlWords.VIOLATION, true);
    out.list("  content:", empty);
    Waypoint previous = null;
    for (Waypoint waypoint : waypoints) {
      if (waypoint.location().isAnywhere()) {
        continue;
      }
      boolean sameSegment =
          previous != null
              && (previous.action() == Action.AVOID
                  || (previous instanceof Waypoint.Target && waypoint instanceof Waypoint.Target));
      out.raw(sameSegment ? "    - waypoint:\n" : "  - segment:\n    - waypoint:\n");
      waypoint(waypoint, threads);
      out.endItem();
      previous = waypoint;
    }
  }

  private void waypoint(Waypoint waypoint, boolean threads) {
    out.word("        type: ", WaypointType.of(waypoint).key);
    out.word("        action: ", YamlWords.of(waypoint.action()));
    if (threads) {
      out.number("        thread_id: ", waypoint.thread());
    }
    if (waypoint instanceof Waypoint.FunctionReturn call) {
      constraint(call.constraint().text(out.language), true);
    } else if (waypoint instanceof Waypoint.Assumption assumption) {
      constraint(assumption.constraint().text(out.language), false);
    } else if (waypoint instanceof Waypoint.Visit) {
      constraint(Waypoint.Visit.expression(out.language), false);
    } else if (waypoint instanceof Waypoint.Branching branching) {
      out.string("        constraint:\n          value: ", branching.branch());
    }
    out.raw("        location:\n");
    out.location("          ", waypoint.location());
  }

  private void constraint(String expression, boolean ofReturn) {
    out.string("        constraint:\n          value: ", expression);
    out.word("          format: ", out.version.format(out.language, ofReturn));
  }
}
