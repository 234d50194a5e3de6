package io.github.witnesskit.cli;

import io.github.witnesskit.Witness;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.replay.Verdict;
import io.github.witnesskit.yaml.TaskDefinition;
import io.github.witnesskit.yaml.VerifierResult;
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

  final BatchJob job;
  RowStatus status = RowStatus.MISSING;
  Optional<String> property = Optional.empty();
  Optional<Boolean> expected = Optional.empty();

  private String reason = "the folder has no witness";
  private @Nullable Witness witness;
  private @Nullable Verdict verdict;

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
    witness = read;
    verdict = given;
    reason = given.reason();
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

  /** Whether the witness claims the opposite of the task's {@code expected_verdict}. */
  boolean isUnexpected() {
    return witness != null && expected.equals(Optional.of(witness.proof().isEmpty()));
  }

  String text(boolean scored) {
    String remark =
        scored && isUnexpected() ? " [the expected_verdict is " + expected.orElseThrow() + "]" : "";
    return Printable.escape(job.name() + ": " + status + ": " + reason + remark);
  }

  String json() {
    return String.join(
        ", ",
        "{\"witness\": "
            + VerdictJson.text(Optional.of(job.name()).filter(any -> job.hasWitness())),
        "\"folder\": " + VerdictJson.text(job.result().map(VerifierResult::folder)),
        "\"task\": " + VerdictJson.text(job.definitionFile()),
        "\"property\": " + VerdictJson.text(property),
        "\"expected_verdict\": " + expected.map(String::valueOf).orElse("null"),
        "\"unexpected\": " + isUnexpected(),
        (witness != null && verdict != null
                ? VerdictJson.members(witness, verdict)
                : "\"verdict\": \"" + status + "\", \"reason\": " + Printable.json(reason))
            + "}");
  }
}
