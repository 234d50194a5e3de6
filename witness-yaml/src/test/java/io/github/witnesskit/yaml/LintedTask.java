package io.github.witnesskit.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Lint;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.testing.Scratch;
import io.github.witnesskit.yaml.version.Extension;
import io.github.witnesskit.yaml.version.FormatVersion;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;

/** A small C or Java program, and YAML witnesses for it whose waypoints are written in short. */
final class LintedTask {
  private static final String C =
      """
      extern int __VERIFIER_nondet_int(void); extern unsigned __VERIFIER_nondet_uint(void);
      extern void reach_error(void); extern void fatal(void); extern int pthread_create();
      #define FAIL reach_error()
      int total; int half(int n) { return n / 2; }
      void check(int ok) { if (!ok) reach_error(); }
      int main(void) {
        int a = __VERIFIER_nondet_int();
        unsigned u = __VERIFIER_nondet_uint();
        int h = half(a);
        pthread_create(0, 0, 0, 0);
        for (int i = 0; i < a; i++)
          total += i;
        switch (a) { case 1: break; }
        if (h == 2) reach_error();
        check(u);
        fatal();
        FAIL;
        return 0;
      }
      #define NEXT (total++)
      #define WIDTH sizeof(total++)
      typedef int number; void join(void) {
        pthread_join(0, 0);
      }
      int last;
      """;
  private static final String JAVA =
      """
      import org.sosy_lab.sv_benchmarks.Verifier;
      class Main {
        Main(int n) { assert n > 0; }
        public static void main(String[] args) {
          int a = Verifier.nondetInt();
          String s = Verifier.nondetString();
          java.util.function.IntSupplier next = Verifier::nondetInt;
          int b = next.getAsInt();
          while (a > b) a--;
          new Thread().start();
          assert a != 3;
          Main m = new Main(a); Object o = s;
          again: for (;;) main(args);
        }
        int own;
      }
      """;

  private final Path directory;
  private final boolean java;
  private final String file;
  private String source;
  private String version;
  private String formula;

  LintedTask(Path directory, Language language) {
    this.directory = directory;
    java = language == Language.JAVA;
    file = java ? "Main.java" : "a.c";
    version = java ? "2.4" : "2.2";
    formula = java ? "G assert" : "G ! call(reach_error())";
    source = java ? JAVA : C;
    Scratch.write(directory, file, source);
  }

  LintedTask of(String otherSource) {
    source = otherSource;
    Scratch.write(directory, file, source);
    return this;
  }

  LintedTask in(String otherVersion, String otherFormula) {
    version = otherVersion;
    formula = otherFormula;
    return this;
  }

  /**
   * Each waypoint is {@code TYPE[/ACTION] LINE[:COLUMN[:FUNCTION]][@THREAD] [VALUE]}. Semicolons
   * part the segments, and a {@code ~} the waypoints of one.
   */
  String violation(String segments) {
    StringBuilder content = new StringBuilder();
    for (String segment : segments.split("; ", -1)) {
      content.append("  - segment:\n");
      for (String waypoint : segment.split(" ~ ", -1)) {
        content.append("    - waypoint:\n").append(waypoint(waypoint.split(" ", 3)).indent(8));
      }
    }
    return entry("violation_sequence", 1, content.toString());
  }

  /** A claim is {@code TYPE LINE[:COLUMN[:FUNCTION]] VALUE}; {@code requires} is a type too. */
  String claim(String claim) {
    String[] parts = claim.split(" ", 3);
    boolean contract = !parts[0].endsWith("invariant");
    String fields =
        "type: %s\n%s%s: '%s'\nformat: %s\n"
            .formatted(
                contract ? "function_contract" : parts[0],
                location(parts[1]),
                contract ? parts[0] : "value",
                parts[2],
                format(parts[2].contains("\\")));
    return entry(
        "invariant_set", 1, (contract ? "  - contract:\n" : "  - invariant:\n") + fields.indent(6));
  }

  String entry(String type, int uuid, String content) {
    return """
        - entry_type: %s
          metadata:
            format_version: "%s"
            uuid: %s
            creation_time: "2027-01-02T10:00:00.5Z"
            producer: {name: Tool, version: "1"}
            task:
              input_files: [%s]
              input_file_hashes: {%4$s: %s}
              specification: "%s"
              language: %s
          content:
        """
            .formatted(
                type,
                version,
                new UUID(0, uuid),
                file,
                hash(),
                formula,
                java ? "Java" : "C\n      data_model: LP64")
        + content;
  }

  List<Diagnostic> lint(String witness) throws InputException {
    Task.Builder task = java ? Task.java() : Task.c().dataModel(DataModel.LP64);
    task.baseDirectory(directory).input(Path.of(file)).property(Property.of(formula));
    return Lint.of(task.build()).check(Scratch.write(directory, "witness.yml", witness));
  }

  /** Each finding as its code and the key on its line; a warning's code has a word before it. */
  String summary(String witness) throws InputException {
    List<String> lines = witness.lines().toList();
    return lint(witness).stream()
        .filter(found -> found.kind() != Code.VALIDATOR_LIMIT)
        .map(
            found ->
                (found.severity() == Severity.ERROR ? "" : "warning ")
                    + found.code()
                    + ", "
                    + lines.get(found.place().line() - 1).replaceAll("^[ -]*|:.*", ""))
        .collect(joining("; "));
  }

  private String waypoint(String[] parts) {
    String[] kind = (parts[0] + "/follow").split("/", -1);
    String[] place = parts[1].split("@", -1);
    boolean returns = kind[0].equals("return");
    String type = returns || kind[0].equals("enter") ? "function_" + kind[0] : kind[0];
    String text = "type: " + type + "\naction: " + kind[1] + "\n" + location(place[0]);
    text += place.length > 1 ? "thread_id: " + place[1] + "\n" : "";
    text += parts.length > 2 ? "constraint:\n  value: '" + parts[2] + "'\n" : "";
    return text + (returns || type.equals("assumption") ? "  format: " + format(returns) : "");
  }

  private String location(String place) {
    String[] parts = place.split(":", -1);
    return "location:\n  file_name: "
        + file
        + "\n  line: "
        + parts[0]
        + (parts.length > 1 ? "\n  column: " + parts[1] : "")
        + (parts.length > 2 ? "\n  function: " + parts[2] : "")
        + "\n";
  }

  private String format(boolean extended) {
    Language language = java ? Language.JAVA : Language.C;
    return FormatVersion.named(version)
        .orElseThrow()
        .format(language, extended ? Extension.KEYWORD : Extension.NONE);
  }

  private String hash() {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(source.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError(e);
    }
  }
}
