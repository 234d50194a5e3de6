package io.github.witnesskit.cli;

import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Lint;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Witness;
import io.github.witnesskit.io.JsonWriter;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** {@code witnesskit lint}. */
final class LintCommand implements Command {
  private enum Style {
    TEXT,
    JSON
  }

  private final Option<Path> witnesses;
  private final TaskOptions task;
  private final Option<Style> output;
  private final Option<Boolean> strict;

  LintCommand(CommandSyntax syntax) {
    witnesses =
        syntax.operands(
            Path.class,
            "WITNESS",
            "YAML or GraphML, gzipped or not; or a directory, for each witness below it.");
    task = new TaskOptions(syntax, Language.values());
    output =
        syntax.option(
            Style.class, "--output", "text|json", "How to print the findings. Default: text.");
    strict = syntax.flag("--strict", "Exit with 1 on a warning too.");
    syntax.example("lint output/witness.yml output/witness.graphml --task Task.yml");
  }

  @Override
  public int run(Terminal terminal) throws IOException {

    if (!witnesses.isGiven()) {
      throw witnesses.missing();
    }
    boolean refinesTask = task.propertyFile().isPresent() || task.dataModel().isPresent();
    if (refinesTask && !task.isGiven()) {
      throw new UsageException("--property and --data-model need --input or --task");
    }
    Lint lint = task.isGiven() ? Lint.choosing(this::taskFor) : Lint.withoutSources();
    Map<Path, List<Diagnostic>> results = lint.checkAll(witnesses.values());
    List<Diagnostic> findings = results.values().stream().flatMap(List::stream).toList();
    if (output.value().orElse(Style.TEXT) == Style.JSON) {
      writeJson(findings, new JsonWriter(terminal.out(), JsonWriter.Spelling.SPACED));
    } else {
      printFindings(findings, terminal);
      if (!terminal.isQuiet()) {
        printSummary(findings, results.keySet(), terminal.out());
      }
    }
    boolean failsStrictly = strict.isGiven() && count(findings, Severity.WARNING) > 0;
    return failsStrictly || count(findings, Severity.ERROR) > 0 ? FAILED : DONE;
  }

  private static void printFindings(List<Diagnostic> findings, Terminal terminal) {
    for (Diagnostic finding : findings) {
      if (!terminal.isQuiet() || finding.severity() == Severity.ERROR) {
        terminal.out().println(finding + " [" + finding.code() + "]");
      }
    }
  }

  /**
   * Prints the totals. If a directory was checked, it also counts the files and each code.
   *
   * <pre>
   * 2 errors, 0 warnings in 14 files
   *       2 wrong-place
   * </pre>
   */
  private void printSummary(List<Diagnostic> findings, Set<Path> checked, PrintWriter out) {
    String errors = plural(count(findings, Severity.ERROR), "error");
    String warnings = plural(count(findings, Severity.WARNING), "warning");
    if (witnesses.values().stream().noneMatch(Files::isDirectory)) {
      out.println(errors + ", " + warnings);
      return;
    }
    long files = checked.stream().filter(path -> !Files.isDirectory(path)).count();
    out.println(errors + ", " + warnings + " in " + plural(files, "file"));
    countByCode(findings)
        .forEach((code, count) -> out.printf(Locale.ROOT, "%7d %s%n", count, code));
  }

  /**
   * Writes the totals, and a line for each finding.
   *
   * <pre>{@code
   * {"errors": 1, "warnings": 0, "counts": {"wrong-place": 1}, "findings": [
   *   {"file": "w.yml", "line": 9, "column": 7, "severity": "error", "code": "wrong-place", ...}]}
   * }</pre>
   */
  private static void writeJson(List<Diagnostic> findings, JsonWriter json) throws IOException {
    json.beginObject().field("errors", count(findings, Severity.ERROR));
    json.field("warnings", count(findings, Severity.WARNING));
    json.beginObject("counts");
    for (Map.Entry<String, Long> count : countByCode(findings).entrySet()) {
      json.field(count.getKey(), count.getValue());
    }
    json.end().beginArray("findings");
    for (Diagnostic finding : findings) {
      Place place = finding.place();
      json.newLine(2).beginObject().field("file", place.file());
      json.field("line", place.line()).field("column", place.column());
      json.field("severity", finding.severity().name().toLowerCase(Locale.ROOT));
      json.field("code", finding.code()).field("message", finding.message()).end();
    }
    json.end().end().endLine().flush();
  }

  private static Map<String, Long> countByCode(List<Diagnostic> findings) {
    return findings.stream()
        .collect(Collectors.groupingBy(Diagnostic::code, TreeMap::new, Collectors.counting()));
  }

  /** Of a definition's several properties, the witness names its own. */
  private Task taskFor(Witness witness) throws InputException {
    Metadata metadata = witness.metadata();
    Language language = task.language();
    boolean namesProperty = metadata.property().isPresent() && metadata.language() == language;
    if (namesProperty) {
      return task.taskFor(witness).build();
    }
    return task.sources(language).build();
  }

  private static long count(List<Diagnostic> findings, Severity severity) {
    return findings.stream().filter(finding -> finding.severity() == severity).count();
  }

  private static String plural(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }
}
