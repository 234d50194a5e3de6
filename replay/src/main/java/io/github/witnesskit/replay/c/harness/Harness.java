package io.github.witnesskit.replay.c.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.github.witnesskit.Property;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.replay.c.compiler.Cc;
import io.github.witnesskit.replay.c.compiler.Linker;
import io.github.witnesskit.replay.c.compiler.Preprocessor;
import io.github.witnesskit.replay.c.compiler.Sanitizers;
import io.github.witnesskit.replay.c.expansion.Expansion;
import io.github.witnesskit.replay.c.instrument.Assumes;
import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.replay.run.Workspace;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.text.Printable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Builds a program with its harness and replay's flags, runs it, and puts the result first.
 *
 * <pre>{@code
 * // cc -std=gnu11 -O0 ... -g /tasks/p.c harness.c -lm -pthread
 * // That builds a.out, which violated the property when witnesskit ran it.
 * }</pre>
 */
public final class Harness {
  private static final Pattern SANITIZER_REPORT =
      Pattern.compile("runtime error: |ERROR: AddressSanitizer|LeakSanitizer: detected");

  private final List<SourceFile> files;
  private final Preprocessor preprocessor;
  private final Cc cc;
  private final Property property;
  private final DataModel model;

  /** The options that this program needs beside replay's. */
  private final List<String> options = new ArrayList<>();

  public Harness(
      List<SourceFile> files,
      Preprocessor preprocessor,
      Cc cc,
      Property property,
      DataModel model) {
    this.files = files;
    this.preprocessor = preprocessor;
    this.cc = cc;
    this.property = property;
    this.model = model;
  }

  /**
   * The text of the harness for the calls of a run. Call it once.
   *
   * @param file where it will be saved
   */
  public String text(
      List<Trace.InputCall> inputs,
      Path file,
      Budget budget,
      Predicate<List<Expansion>> namesNetwork)
      throws IOException {
    try (Workspace workspace = new Workspace()) {
      List<Expansion> units = preprocessor.expand(workspace, unit -> List.of());
      List<String> answers = preprocessor.errorsAfterEachUnit(Assumes.questions());
      HarnessSource source = new HarnessSource(units, inputs, property, model);
      chooseOptions(source);
      List<String> errors = build(workspace, source, answers);
      Optional<String> miss;
      if (errors.isEmpty()) {
        String network = networkRule(budget, namesNetwork.test(units));
        miss =
            Trial.miss(
                workspace, cc, failure(), budget, network, Sanitizers.needsAddresses(property));
      } else {
        miss = Optional.of("it does not build: " + Cc.cause(errors));
      }
      return head(file, miss) + source.text(Assumes.answers(answers));
    }
  }

  private void chooseOptions(HarnessSource source) throws IOException {
    options.addAll(List.of("-g", "-fno-pie", "-no-pie"));
    if (files.size() > 1) {
      options.add("-fcommon");
    }
    if (source.watchesErrorFunction()) {
      options.add("-finstrument-functions");
    }
    if (Sanitizers.needsAddresses(property)) {
      options.add(Sanitizers.WITH_ADDRESSES.compilerOption(property));
    } else if (property.has(Property.Kind.NO_OVERFLOW)) {
      options.add(Sanitizers.WITHOUT_ADDRESSES.compilerOption(property));
    }
    if (property.has(Property.Kind.NO_OVERFLOW)) {
      options.add("-fno-sanitize-recover=all");
    }
    for (SourceFile unit : files) {
      options.addAll(preprocessor.options(unit));
    }
  }

  /** Builds again and again, each time with stubs for the names that the linker has missed. */
  private List<String> build(Workspace workspace, HarnessSource source, List<String> answers)
      throws IOException {
    List<String> macros = new ArrayList<>();
    for (String name : Assumes.NAMES) {
      if (source.leavesUndefined(name) && mayLackPrototype(name, answers)) {
        // "void f();" stays as it is, and "f(1L << 32)" passes the int 1.
        macros.add("-D%s(...)=%1$s(__VA_OPT__(!!(__VA_ARGS__)))".formatted(name));
      }
    }
    options.addAll(macros);
    while (true) {
      Path copy =
          workspace.write("harness.c", source.text(Assumes.answers(answers)).getBytes(UTF_8));
      List<String> errors = cc.await(workspace, cc.start(workspace, arguments(copy)));
      List<String> missed = Linker.undefinedNames(errors);
      // In C11, "inline int f(void) {...}" gives the linker nothing.
      if (missed.stream().anyMatch(source::defines) && !options.contains("-fgnu89-inline")) {
        options.add("-fgnu89-inline");
        continue;
      }
      // A macro spoils a prototype that is in a block, or has an unusual parameter.
      boolean canTryAgain =
          source.addStubs(missed) || (!errors.isEmpty() && options.removeAll(macros));
      if (!canTryAgain) {
        return errors;
      }
    }
  }

  /** Only a function without a prototype takes several types, and an undeclared one takes none. */
  private static boolean mayLackPrototype(String function, List<String> answers) {
    return answers.stream()
            .flatMap(
                one -> Optional.ofNullable(Assumes.answers(List.of(one)).get(function)).stream())
            .distinct()
            .count()
        != 1;
  }

  private List<String> arguments(Path harness) {
    List<String> arguments = new ArrayList<>(options);
    files.forEach(unit -> arguments.add(unit.path().toAbsolutePath().toString()));
    arguments.addAll(List.of(harness.toString(), "-lm", "-pthread"));
    return arguments;
  }

  private static String networkRule(Budget budget, boolean namesNetwork) {
    if (budget.allowsNetwork()) {
      return "ALLOWED";
    }
    return namesNetwork ? "NAMED_BY_PROGRAM" : "UNNAMED_BY_PROGRAM";
  }

  /** The harness cannot watch a static error function, but a failed assert names it. */
  private Pattern failure() {
    if (property.errorFunctions().isEmpty()) {
      return SANITIZER_REPORT;
    }
    String names = property.errorFunctions().stream().map(Pattern::quote).collect(joining("|"));
    return Pattern.compile("(?:" + names + ")(?: was called|\\b.*: Assertion )");
  }

  private String head(Path file, Optional<String> miss) {
    List<String> command = new ArrayList<>(cc.command());
    command.addAll(arguments(file));
    String result =
        miss.map(why -> "Warning: the program did not fail with this harness: " + why)
            .orElse("That builds a.out, which violated the property when witnesskit ran it");
    return "// "
        + command.stream().map(Harness::quoted).collect(joining(" "))
        + "\n// "
        + Printable.escape(result)
        + ".\n";
  }

  /** A word for a shell. No line break gets into the comment. */
  private static String quoted(String word) {
    if (word.matches("[\\w/.,=+-]+")) {
      return word;
    }
    return "'" + word.replace("'", "'\\''").replaceAll("\\p{Cntrl}", "?") + "'";
  }
}
