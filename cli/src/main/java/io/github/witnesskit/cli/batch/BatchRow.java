package io.github.witnesskit.cli.batch;

import io.github.witnesskit.Witness;
import io.github.witnesskit.cli.flags.Flags;
import io.github.witnesskit.io.JsonWriter;
import io.github.witnesskit.replay.Verdict;
import io.github.witnesskit.text.Printable;
import io.github.witnesskit.yaml.TaskDefinition;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a batch has found out about one job. It is filled in as far as the job gets. */
final class BatchRow {
  /** A verdict's outcomes, and why there may be none. */
  enum RowStatus {
    CONFIRMED,
    REJECTED,
    UNDECIDED,
    FAILED,
    /** The verifier wrote no witness. */
    MISSING;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final BatchJob job;
  private RowStatus status = RowStatus.MISSING;
  private String reason = "the folder has no witness";
  private Optional<String> property = Optional.empty();
  private Optional<Boolean> expected = Optional.empty();

  /** What the witness says of the property, as an {@code expected_verdict} would. */
  private Optional<Boolean> claimed = Optional.empty();

  private @Nullable VerdictJson facts;

  BatchRow(BatchJob job) {
    this.job = job;
  }

  void expect(TaskDefinition definition, Optional<Path> propertyFile) {
    for (TaskDefinition.Expectation expectation : definition.expectations()) {
      if (propertyFile.equals(Optional.of(expectation.propertyFile()))) {
        String name = String.valueOf(expectation.propertyFile().getFileName());
        property = Optional.of(name.replaceFirst("\\.prp$", ""));
        expected = expectation.verdict();
      }
    }
  }

  void judge(Witness read, Verdict given) {
    claimed = Optional.of(read.proof().isPresent());
    facts = new VerdictJson(read, given);
    reason = Flags.in(given.reason());
    status =
        switch (given.outcome()) {
          case CONFIRMED -> RowStatus.CONFIRMED;
          case REJECTED -> RowStatus.REJECTED;
          case UNDECIDED -> RowStatus.UNDECIDED;
        };
  }

  void fail(String why) {
    status = RowStatus.FAILED;
    reason = why;
  }

  RowStatus status() {
    return status;
  }

  /** The name of the property's file, without its ending. */
  Optional<String> property() {
    return property;
  }

  /** The task's {@code expected_verdict} for the property. */
  Optional<Boolean> expected() {
    return expected;
  }

  /** Whether the witness claims the opposite of the task's {@code expected_verdict}. */
  boolean isUnexpected() {
    return claimed.isPresent() && expected.isPresent() && !claimed.equals(expected);
  }

  /** Such as {@code a/witness.yml: missing: the folder has no witness}. */
  String text() {
    return Printable.escape(job.name() + ": " + status + ": " + reason);
  }

  /**
   * Writes the row as an object.
   *
   * <pre>{@code
   * {"witness": "w.yml", "folder": null, "task": "t.yml", "property": "valid-assert",
   *  "expected_verdict": false, "unexpected": false, "verdict": "failed", "reason": "..."}
   * }</pre>
   */
  void write(JsonWriter json) throws IOException {
    json.beginObject().field("witness", job.hasWitness() ? job.name().toString() : null);
    json.field("folder", job.result().map(result -> result.folder().toString()).orElse(null));
    json.field("task", job.definitionFile().map(Path::toString).orElse(null));
    writeExpectation(json, property, expected);
    json.field("unexpected", isUnexpected());
    if (facts != null) {
      facts.writeMembers(json);
    } else {
      json.field("verdict", status.toString()).field("reason", reason);
    }
    json.end();
  }

  static void writeExpectation(
      JsonWriter json, Optional<String> property, Optional<Boolean> expected) throws IOException {
    json.field("property", property.orElse(null));
    if (expected.isPresent()) {
      json.field("expected_verdict", expected.get());
    } else {
      json.nullField("expected_verdict");
    }
  }
}
