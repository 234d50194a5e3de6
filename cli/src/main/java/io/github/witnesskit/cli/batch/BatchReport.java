package io.github.witnesskit.cli.batch;

import static java.util.Comparator.comparing;

import io.github.witnesskit.cli.batch.BatchRow.RowStatus;
import io.github.witnesskit.io.JsonWriter;
import io.github.witnesskit.replay.Verdict;
import io.github.witnesskit.text.Printable;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Prints the rows of a batch in their order as they come, and then its summary. A scored batch of
 * one witness gives:
 *
 * <pre>{@code
 * a/witness.yml: confirmed: ...
 *
 * property      expected  confirmed  rejected  undecided  failed  missing  unexpected
 * valid-assert  false             1         0          0       0        0           0
 *
 * 1 confirmed, 0 rejected, 0 undecided
 * }</pre>
 *
 * <p>And as JSON:
 *
 * <pre>{@code
 * {"witnesses": [
 *   {"witness": "a/witness.yml", ...}
 * ], "interrupted": false, "not_run": 0, "counts": {"confirmed": 1, ...}, "summary": [
 *   {"property": "valid-assert", "expected_verdict": false, "confirmed": 1, ...}]}
 * }</pre>
 *
 * <p>After an interrupt, only the rows that were finished are printed and counted. The last line is
 * then {@code interrupted: 7 of 8 not run; 1 confirmed, 0 rejected, 0 undecided}.
 */
public final class BatchReport {
  /** What is printed. */
  public enum ReportForm {
    TEXT,
    /** Text, without the rows that need no attention. */
    QUIET_TEXT,
    JSON
  }

  /** Whether witnesses are held against the tasks' expected verdicts. */
  public enum Scoring {
    SCORED,
    UNSCORED
  }

  /** The rows that the summary counts together. */
  private record RowGroup(Optional<String> property, Optional<Boolean> expected) {
    String propertyCell() {
      return Printable.escape(property.orElse(UNKNOWN));
    }

    String expectedCell() {
      return expected.map(String::valueOf).orElse(UNKNOWN);
    }
  }

  /** How many rows have each status, and how many of them are unexpected. */
  private static final class RowCounts {
    private final Map<RowStatus, Integer> byStatus = new EnumMap<>(RowStatus.class);
    private int unexpected;

    void add(BatchRow row) {
      byStatus.merge(row.status(), 1, Integer::sum);
      if (row.isUnexpected()) {
        unexpected++;
      }
    }

    int of(RowStatus status) {
      return byStatus.getOrDefault(status, 0);
    }

    void writeStatuses(JsonWriter json) throws IOException {
      for (RowStatus status : RowStatus.values()) {
        json.field(status.toString(), of(status));
      }
    }
  }

  private static final String UNKNOWN = "-";
  private static final String UNEXPECTED = "unexpected";

  private final PrintWriter out;
  private final JsonWriter json;
  private final Consumer<String> progress;
  private final ReportForm form;
  private final Scoring scoring;
  private final RowCounts total = new RowCounts();
  private final Map<RowGroup, RowCounts> groups =
      new TreeMap<>(
          comparing((RowGroup group) -> group.property().orElse(""))
              .thenComparing(group -> group.expected().toString()));

  /** The rows that wait for an earlier one, by their index. */
  private final Map<Integer, BatchRow> waiting = new TreeMap<>();

  private int jobs;
  private int printed;
  private boolean contradicted;
  private boolean hasEnded;

  /** {@code progress} shows a line in place of the one before, and clears it for an empty one. */
  public BatchReport(PrintWriter out, Consumer<String> progress, ReportForm form, Scoring scoring) {
    this.out = out;
    json = new JsonWriter(out, JsonWriter.Spelling.SPACED);
    this.progress = progress;
    this.form = form;
    this.scoring = scoring;
  }

  synchronized void begin(int jobs) throws IOException {
    if (hasEnded) {
      return;
    }
    this.jobs = jobs;
    if (form == ReportForm.JSON) {
      json.beginObject().beginArray("witnesses").flush();
    }
    showProgress();
  }

  synchronized void add(int index, BatchRow row) {
    if (hasEnded) {
      return;
    }
    total.add(row);
    RowGroup group = new RowGroup(row.property(), row.expected());
    groups.computeIfAbsent(group, first -> new RowCounts()).add(row);
    contradicted |= contradictsItsTask(row);
    waiting.put(index, row);
    progress.accept("");
    try {
      while (waiting.containsKey(printed)) {
        printNext(waiting.remove(printed));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    out.flush();
    showProgress();
  }

  /** Ends the report with the rows that it has. Any thread may call this, at any time. */
  public synchronized void interrupt() {
    try {
      if (jobs > 0) {
        end();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    hasEnded = true;
  }

  /** Prints the summary, and returns the worst outcome. A row that failed counts as rejected. */
  synchronized Verdict.Outcome end() throws IOException {
    if (!hasEnded) {
      hasEnded = true;
      printEnd();
    }
    if (contradicted || total.of(RowStatus.REJECTED) > 0 || total.of(RowStatus.FAILED) > 0) {
      return Verdict.Outcome.REJECTED;
    }
    if (total.of(RowStatus.UNDECIDED) > 0 || notRun() > 0) {
      return Verdict.Outcome.UNDECIDED;
    }
    return Verdict.Outcome.CONFIRMED;
  }

  private void printEnd() throws IOException {
    progress.accept("");
    for (BatchRow afterAGap : waiting.values()) {
      printNext(afterAGap);
    }
    waiting.clear();

    if (form == ReportForm.JSON) {
      writeSummary();
      return;
    }
    if (scoring == Scoring.SCORED) {
      printTable();
    }
    if (notRun() > 0) {
      out.print("interrupted: " + notRun() + " of " + jobs + " not run; ");
    }
    out.println(countsLine());
    out.flush();
  }

  /** The number of jobs without a row. */
  private int notRun() {
    return jobs - printed - waiting.size();
  }

  private void printNext(BatchRow row) throws IOException {
    printed++;
    if (form == ReportForm.JSON) {
      row.write(json.newLine(2));
      json.flush();
    } else if (form == ReportForm.TEXT || needsAttention(row)) {
      out.println(row.text() + remark(row));
    }
  }

  private boolean isScoredAsUnexpected(BatchRow row) {
    return scoring == Scoring.SCORED && row.isUnexpected();
  }

  private boolean contradictsItsTask(BatchRow row) {
    return row.status() == RowStatus.CONFIRMED && isScoredAsUnexpected(row);
  }

  private boolean needsAttention(BatchRow row) {
    return switch (row.status()) {
      case CONFIRMED -> contradictsItsTask(row);
      case MISSING -> false;
      case REJECTED, UNDECIDED, FAILED -> true;
    };
  }

  private String remark(BatchRow row) {
    if (isScoredAsUnexpected(row)) {
      return " [the expected_verdict is " + row.expected().orElseThrow() + "]";
    }
    return "";
  }

  private void showProgress() {
    if (notRun() > 0) {
      progress.accept((jobs - notRun()) + "/" + jobs + ": " + countsLine());
    }
  }

  /** Such as {@code 3 confirmed, 0 rejected, 1 undecided}. */
  private String countsLine() {
    StringJoiner line = new StringJoiner(", ");
    for (RowStatus status : RowStatus.values()) {
      boolean isVerdict = status != RowStatus.FAILED && status != RowStatus.MISSING;
      if (isVerdict || total.of(status) > 0) {
        line.add(total.of(status) + " " + status);
      }
    }
    return line.toString();
  }

  private void printTable() {
    int width = "property".length();
    for (RowGroup group : groups.keySet()) {
      width = Math.max(width, group.propertyCell().length());
    }
    String firstColumns = "%-" + width + "s  %-8s";
    out.println();
    out.printf(firstColumns, "property", "expected");
    for (RowStatus status : RowStatus.values()) {
      out.print("  " + status);
    }
    out.println("  " + UNEXPECTED);
    groups.forEach(
        (group, counts) -> {
          out.printf(firstColumns, group.propertyCell(), group.expectedCell());
          for (RowStatus status : RowStatus.values()) {
            out.print(cellBelow(status.toString(), counts.of(status)));
          }
          out.println(cellBelow(UNEXPECTED, counts.unexpected));
        });
    out.println();
  }

  private static String cellBelow(String heading, int count) {
    return String.format(Locale.ROOT, "  %" + heading.length() + "d", count);
  }

  private void writeSummary() throws IOException {
    json.endOnNewLine(0).field("interrupted", notRun() > 0).field("not_run", notRun());
    json.beginObject("counts");
    total.writeStatuses(json);
    json.end().beginArray("summary");
    for (Map.Entry<RowGroup, RowCounts> entry : groups.entrySet()) {
      json.newLine(2).beginObject();
      BatchRow.writeExpectation(json, entry.getKey().property(), entry.getKey().expected());
      entry.getValue().writeStatuses(json);
      json.field(UNEXPECTED, entry.getValue().unexpected).end();
    }
    json.end().end().endLine().flush();
  }
}
