package io.github.witnesskit.cli;

import static java.util.stream.Collectors.joining;

import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Lint;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Witness;
import io.github.witnesskit.io.Printable;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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
    boolean json = output.value().orElse(Style.TEXT) == Style.JSON;
    if (!witnesses.isGiven()) {
      throw witnesses.missing();
    }
    if (!task.isGiven() && (task.propertyFile().isPresent() || task.dataModel().isPresent())) {
      throw new UsageException("--property and --data-model need --input or --task");
    }
    Lint lint = task.isGiven() ? Lint.choosing(this::taskFor) : Lint.withoutSources();
    Map<Path, List<Diagnostic>> results = lint.checkAll(witnesses.values());
    List<Diagnostic> findings = results.values().stream().flatMap(List::stream).toList();
    Map<String, Long> counts =
        findings.stream()
            .collect(Collectors.groupingBy(Diagnostic::code, TreeMap::new, Collectors.counting()));
    long errors = count(findings, Severity.ERROR);
    long warnings = count(findings, Severity.WARNING);
    PrintWriter out = terminal.out();
    if (json) {
      out.printf(
          Locale.ROOT,
          "{\"errors\": %d, \"warnings\": %d, \"counts\": {%s}, \"findings\": [%s]}%n",
          errors,
          warnings,
          counts.keySet().stream()
              .map(code -> Printable.json(code) + ": " + counts.get(code))
              .collect(joining(", ")),
          findings.stream().map(finding -> "\n  " + json(finding)).collect(joining(",")));
    } else {
      findings.stream()
          .filter(finding -> !terminal.isQuiet() || finding.severity() == Severity.ERROR)
          .forEach(finding -> out.println(finding + " [" + finding.code() + "]"));
      boolean directory = witnesses.values().stream().anyMatch(Files::isDirectory);
      if (!terminal.isQuiet()) {
        long files = results.keySet().stream().filter(path -> !Files.isDirectory(path)).count();
        out.println(
            plural(errors, "error")
                + ", "
                + plural(warnings, "warning")
                + (directory ? " in " + plural(files, "file") : ""));
      }
      if (directory && !terminal.isQuiet()) {
        counts.forEach((code, count) -> out.printf(Locale.ROOT, "%7d %s%n", count, code));
      }
    }
    return errors > 0 || (warnings > 0 && strict.isGiven()) ? FAILED : DONE;
  }

  /** Of a definition's several properties, the witness names its own. */
  private Task taskFor(Witness witness) throws InputException {
    Metadata metadata = witness.metadata();
    Language language = task.language();
    return (metadata.property().isPresent() && metadata.language() == language
            ? task.taskFor(witness)
            : task.sources(language))
        .build();
  }

  private static long count(List<Diagnostic> findings, Severity severity) {
    return findings.stream().filter(finding -> finding.severity() == severity).count();
  }

  private static String plural(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  private static String json(Diagnostic finding) {
    Place place = finding.place();
    return String.format(
        Locale.ROOT,
        "{\"file\": %s, \"line\": %d, \"column\": %d, \"severity\": \"%s\", \"code\": \"%s\", \"message\": %s}",
        Printable.json(place.file()),
        place.line(),
        place.column(),
        finding.severity().name().toLowerCase(Locale.ROOT),
        finding.code(),
        Printable.json(finding.message()));
  }
}
