package io.github.witnesskit.graphml;

import static java.util.stream.Collectors.joining;

import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.Lint;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Violation;
import io.github.witnesskit.Witnesses;
import io.github.witnesskit.graphml.spelling.Key;
import io.github.witnesskit.testing.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** A small C or Java program, and graphs for it whose data are written as {@code key=text}. */
final class LintedGraph {
  private static final String C =
      """
      extern int __VERIFIER_nondet_int(void); extern void reach_error(void);
      struct box { int a; } b, *p = &b;
      int half(int n) {
        return n / 2;
      }
      int main(void) {
        int a = __VERIFIER_nondet_int();
        int h = half(a);
        int both = a && h;
        if (h == 2)
          reach_error();
      }
      """;

  private static final String JAVA =
      """
      import org.sosy_lab.sv_benchmarks.Verifier;
      class Main {
        public static void main(String[] args) {
          int a = Verifier.
              nondetInt();
          int b = java.util.stream.IntStream.generate(Verifier::nondetInt).limit(1).sum();
          assert a != b;
        }
      }
      """;

  private final Path directory;

  LintedGraph(Path directory) {
    this.directory = directory;
  }

  static String path(String data, int target) {
    return "<node id='a'>%s</node>\n<node id='b'/>\n<node id='z'>%s</node>\n"
            .formatted(data("entry=true"), data("violation=true"))
        + edge("a", "b", data)
        + edge("b", "z", "startline=" + target);
  }

  static String edge(String source, String target, String data) {
    return "<edge source='" + source + "' target='" + target + "'>" + data(data) + "</edge>\n";
  }

  static String data(String pairs) {
    return Stream.of(
            pairs
                .replace("RESULT", Key.RESULT_FUNCTION.id)
                .replace("SCOPE", Key.SCOPE.id)
                .split(", (?=[\\w.-]+=)", -1))
        .map(pair -> "\n<data key='" + pair.replaceFirst("=", "'>") + "</data>")
        .collect(joining());
  }

  String document(Language language, String graph) throws IOException {
    String file = language == Language.C ? "a.c" : "Main.java";
    Scratch.write(directory, file, language == Language.C ? C : JAVA);
    Metadata metadata =
        Witnesses.of(task(language))
            .violation(Violation.unstated())
            .onDiagnostic(any -> {})
            .build()
            .metadata();
    String header =
        "witness-type=violation_witness, sourcecodelang=%s, producer=Tool 1, specification=%s,"
            + " programfile=%s, programhash=%s, architecture=64bit, creationtime=2027-01-02T10:00:00Z";
    return "<graphml xmlns='%s' xmlns:xsi='x'>%s\n<graph edgedefault='directed'>%s\n%s</graph></graphml>"
        .formatted(
            Key.NAMESPACE,
            Graphs.keys(Map.of()),
            data(
                header.formatted(
                    language,
                    metadata.property().orElseThrow(),
                    file,
                    metadata.files().get(0).hash().orElseThrow())),
            graph);
  }

  private Task task(Language language) {
    return (language == Language.C
            ? Task.c()
                .input(Path.of("a.c"))
                .dataModel(DataModel.LP64)
                .property(Property.UNREACH_CALL)
            : Task.java().input(Path.of("Main.java")).property(Property.VALID_ASSERT))
        .baseDirectory(directory)
        .build();
  }

  String summary(Language language, String graph) throws IOException {
    return summaryOf(language, document(language, graph));
  }

  /** Each finding as its code and the first quoted word on its line. */
  String summaryOf(Language language, String document) throws IOException {
    List<String> lines = document.lines().toList();
    return Lint.of(task(language)).check(Scratch.write(directory, "w.graphml", document)).stream()
        .map(
            found ->
                (found.severity() == Severity.ERROR
                        ? ""
                        : found.severity().name().toLowerCase(Locale.ROOT) + " ")
                    + found.code()
                    + ", "
                    + lines.get(found.place().line() - 1).split("'", -1)[1])
        .collect(joining("; "));
  }
}
