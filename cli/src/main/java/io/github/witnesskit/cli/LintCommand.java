package io.github.witnesskit.cli;

import static java.util.stream.Collectors.joining;

import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Lint;
import io.github.witnesskit.Reading;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.WitnessFormat;
import io.github.witnesskit.io.Printable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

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
  private final Map<Language, Lint> lints = new EnumMap<>(Language.class);

  LintCommand(CommandSyntax syntax) {
    witnesses = syntax.operands(Path.class, "WITNESS", "YAML or GraphML, gzipped or not.");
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
    List<Diagnostic> findings = new ArrayList<>();
    for (Path witness : witnesses.values()) {
      findings.addAll(check(witness));
    }
    long errors = count(findings, Severity.ERROR);
    long warnings = count(findings, Severity.WARNING);
    if (json) {
      String items = findings.stream().map(finding -> "\n  " + json(finding)).collect(joining(","));
      terminal
          .out()
          .println(
              "{\"errors\": "
                  + errors
                  + ", \"warnings\": "
                  + warnings
                  + ", \"findings\": ["
                  + items
                  + "]}");
    } else {
      findings.stream()
          .filter(finding -> !terminal.isQuiet() || finding.severity() == Severity.ERROR)
          .forEach(finding -> terminal.out().println(finding + " [" + finding.code() + "]"));
      if (!terminal.isQuiet()) {
        terminal.out().println(plural(errors, "error") + ", " + plural(warnings, "warning"));
      }
    }
    return errors > 0 || (warnings > 0 && strict.isGiven()) ? FAILED : DONE;
  }

  private List<Diagnostic> check(Path witness) {
    try {
      Reading reading = WitnessFormat.read(witness, WitnessFormat.available());
      return lintFor(reading.witness().metadata().language()).check(reading);
    } catch (InputException e) {
      return List.of(e.diagnostic());
    }
  }

  private Lint lintFor(Language language) throws InputException {
    Lint lint = lints.get(language);
    if (lint == null) {
      lint = task.isGiven() ? Lint.of(task.sources(language).build()) : Lint.withoutSources();
      lints.put(language, lint);
    }
    return lint;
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
