package io.github.witnesskit.cli;

import io.github.witnesskit.cli.BatchRow.RowStatus;
import java.util.HashMap;
import java.util.Map;

/** Prints the rows of a batch in their order as they come, and then its summary. */
final class BatchPrinter {
  private final Terminal terminal;
  private final int total;
  private final boolean json;
  private final boolean scored;
  private final BatchTally tally = new BatchTally();
  private final Map<Integer, String> unprinted = new HashMap<>();
  private boolean contradicted;
  private int printed;

  /** If it is scored, witnesses are held against the tasks' expected verdicts. */
  BatchPrinter(Terminal terminal, int total, boolean json, boolean scored) {
    this.terminal = terminal;
    this.total = total;
    this.json = json;
    this.scored = scored;
  }

  void begin() {
    if (json) {
      terminal.out().println("{\"witnesses\": [");
      terminal.flush();
    }
    showProgress();
  }

  synchronized void add(int index, BatchRow row) {
    tally.add(row);
    boolean surprise = scored && row.status == RowStatus.CONFIRMED && row.isUnexpected();
    contradicted |= surprise;
    boolean fine =
        (row.status == RowStatus.CONFIRMED && !surprise) || row.status == RowStatus.MISSING;
    if (json) {
      unprinted.put(index, "  " + row.json() + (index + 1 < total ? "," : ""));
    } else {
      unprinted.put(index, terminal.isQuiet() && fine ? "" : row.text(scored));
    }
    terminal.progress("");
    for (String line; (line = unprinted.remove(printed)) != null; printed++) {
      if (!line.isEmpty()) {
        terminal.out().println(line);
      }
    }
    terminal.flush();
    showProgress();
  }

  /** Returns the exit status of the worst row. */
  int end() {
    if (scored && !json) {
      terminal.out().println();
      tally.table().forEach(terminal.out()::println);
      terminal.out().println();
    }
    terminal.out().println(json ? "], " + tally.json() + "}" : tally.line());
    if (contradicted || tally.count(RowStatus.REJECTED) + tally.count(RowStatus.FAILED) > 0) {
      return Command.FAILED;
    }
    return tally.count(RowStatus.UNDECIDED) > 0 ? Command.UNDECIDED : Command.DONE;
  }

  private void showProgress() {
    int done = printed + unprinted.size();
    if (done < total) {
      terminal.progress(done + "/" + total + ": " + tally.line());
    }
  }
}
