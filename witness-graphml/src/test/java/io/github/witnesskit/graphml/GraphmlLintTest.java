package io.github.witnesskit.graphml;

import static com.google.common.truth.Truth.assertThat;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.Lint;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Witnesses;
import io.github.witnesskit.testing.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each row is a graph for a small program, and each finding with the key that it names. */
class GraphmlLintTest {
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

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          startline=7, assumption=\\result == 4;, RESULT=__VERIFIER_nondet_int, SCOPE=main |
          startline=7, assumption=a = 4; p->a = 0;, SCOPE=main |
          startline=8, assumption=n == 4;, SCOPE=half, enterFunction=half |
          startline=4, assumption=\\result == 2;, RESULT=half |
          startline=4, assumption=a == 4;, SCOPE=main, returnFrom=half |
          startline=9, control=condition-true |
          assumption=a == 4;, SCOPE=main |
          startline=70                                | no-such-place, startline
          startline=7, endline=70                     | no-such-place, endline
          startline=7, endline=6                      | bad-structure, endline
          startline=seven                             | bad-structure, startline
          startline=7, originfile=b.c                 | unknown-file, originfile
          startline=7, assumption=h == 2;             | unknown-name, assumption
          assumption=nothing == 2;                    | unknown-name, assumption
          startline=7, assumption=b = { 1 };          | bad-constraint, assumption
          startline=7, assumption=a == half(1);       | bad-constraint, assumption
          startline=7, assumption=\\result == 4;      | no-result-function, assumption
          startline=7, assumption=\\result == 4;, RESULT=half | wrong-function, assumption.resultfunction
          startline=9, assumption=\\result == 4;, RESULT=half | wrong-place, startline
          startline=7, assumption=a == 4;, SCOPE=half | wrong-function, assumption.scope
          assumption=a == 4;, SCOPE=third             | wrong-function, assumption.scope
          startline=7, enterFunction=half             | wrong-function, enterFunction
          startline=7, control=condition-true         | wrong-place, startline
          startline=10, control=true                  | bad-structure, control
          startline=8, threadId=0, createThread=1     | wrong-place, startline
          startline=8, threadId=1                     | warning unknown-thread, threadId
          startline=8, colour=red                     | undeclared-key, colour
          startline=8, assumption=                    | bad-structure, assumption
          startline=8, entry=true                     | bad-structure, entry
          """)
  void anEdgeInC(String data, @Nullable String findings) throws IOException {
    assertThat(summary(Language.C, path(data, 11))).isEqualTo(requireNonNullElse(findings, ""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          4 | \\result = 4;          | java::LMain;.main |
          5 | \\result = 4;          | java::LMain;      | wrong-place, startline
          6 | \\result = 4;          | java::LMain;      | warning no-column, startline
          4 | \\result = 4;          | java::LMain;.run  | wrong-function, assumption.scope
          4 | \\result = true;       | java::LMain;      | wrong-type, assumption
          4 | \\result = 4L;         | java::LMain;      | wit4java-misreads, assumption
          4 | \\result = 4.0;        | java::LMain;      | wit4java-misreads, assumption
          4 | anonlocal::1i = 4;     | java::LMain;      | warning unknown-name, assumption
          4 | \\result.equals("\\"); | java::LMain;      | wit4java-misreads, assumption; bad-constraint, assumption
          """)
  void anEdgeInJava(int line, String assumption, String scope, @Nullable String findings)
      throws IOException {
    String data =
        "originfile=Main.java, startline=%d, assumption=%s, SCOPE=%s, RESULT=nondetInt"
            .formatted(line, assumption, scope);

    assertThat(summary(Language.JAVA, path(data, 7))).isEqualTo(requireNonNullElse(findings, ""));
  }

  @Test
  void everyEdgeCountsWhateverTheShape() throws IOException {
    String path = path("startline=7", 11);

    assertThat(summary(Language.C, path + edge("a", "z", "startline=11")))
        .isEqualTo("note not-checked, a");
    assertThat(summary(Language.C, path + edge("a", "z", "startline=70")))
        .isEqualTo("note not-checked, a; no-such-place, startline");
    assertThat(summary(Language.C, path + edge("z", "b", "startline=7, assumption=a is 1")))
        .isEqualTo("bad-constraint, assumption");
    assertThat(summary(Language.C, path + edge("b", "nowhere", "startline=7")))
        .isEqualTo("bad-structure, b");
    assertThat(summary(Language.C, path + "<node id='b'/>\n")).isEqualTo("repeated-node, b");
    assertThat(summary(Language.C, path + "<!-- 'why' -->\n")).isEqualTo("xml-comment, why");
  }

  @Test
  void onlyAKeyThatIsUsedMustBeForItsElement() throws IOException {
    String document = document(Language.C, path("startline=7", 11));

    assertThat(summaryOf(Language.C, document.replace("id='sink'", "id='sink' for='edge'")))
        .isEmpty();
    assertThat(summaryOf(Language.C, document.replace("id='entry'", "id='entry' for='edge'")))
        .isEqualTo("bad-structure, entry");
  }

  @Test
  void aCycleHeadAndACorrectnessWitnessAreCheckedInPart() throws IOException {
    String cycle = document(Language.C, path("startline=70", 11).replace("violation", "cyclehead"));
    String proof =
        document(Language.C, path("startline=7", 11).replace(data("violation=true"), ""))
            .replace("violation_witness", "correctness_witness");

    assertThat(summaryOf(Language.C, cycle))
        .isEqualTo(
            "note not-checked, directed; wrong-property, cyclehead; no-such-place, startline");
    assertThat(summaryOf(Language.C, proof)).isEqualTo("note not-checked, directed");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          >64bit<     | >64<       | bad-metadata, architecture
          >64bit<     | >32bit<    | wrong-data-model, architecture
          10:00:00Z   | 10:00:00   | bad-metadata, creationtime
          reach_error | half       | wrong-property, specification
          >C<         | >Java<     | wrong-language, sourcecodelang
          directed    | undirected | bad-structure, undirected
          """)
  void theGraphsData(String right, String wrong, String findings) throws IOException {
    String document = document(Language.C, path("startline=7", 11));

    assertThat(summaryOf(Language.C, document.replace(right, wrong))).isEqualTo(findings);
  }

  private static String path(String data, int target) {
    return "<node id='a'>%s</node>\n<node id='b'/>\n<node id='z'>%s</node>\n"
            .formatted(data("entry=true"), data("violation=true"))
        + edge("a", "b", data)
        + edge("b", "z", "startline=" + target);
  }

  private static String edge(String source, String target, String data) {
    return "<edge source='" + source + "' target='" + target + "'>" + data(data) + "</edge>\n";
  }

  private static String data(String pairs) {
    return Stream.of(
            pairs
                .replace("RESULT", Key.RESULT_FUNCTION.id)
                .replace("SCOPE", Key.SCOPE.id)
                .split(", (?=[\\w.-]+=)", -1))
        .map(pair -> "\n<data key='" + pair.replaceFirst("=", "'>") + "</data>")
        .collect(joining());
  }

  private String document(Language language, String graph) throws IOException {
    String file = language == Language.C ? "a.c" : "Main.java";
    Scratch.write(directory, file, language == Language.C ? C : JAVA);
    Metadata metadata = Witnesses.of(task(language)).onDiagnostic(any -> {}).build().metadata();
    String header =
        "witness-type=violation_witness, sourcecodelang=%s, producer=Tool 1, specification=%s,"
            + " programfile=%s, programhash=%s, architecture=64bit, creationtime=2027-01-02T10:00:00Z";
    return "<graphml xmlns='%s' xmlns:xsi='x'>%s\n<graph edgedefault='directed'>%s\n%s</graph></graphml>"
        .formatted(
            Key.NAMESPACE,
            Stream.of(Key.values())
                .map(
                    key ->
                        "<key id='%s' attr.name='%s' attr.type='%s'/>"
                            .formatted(key.id, key.attributeName, key.type))
                .collect(joining()),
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

  private String summary(Language language, String graph) throws IOException {
    return summaryOf(language, document(language, graph));
  }

  /** Each finding as its code and the first quoted word on its line. */
  private String summaryOf(Language language, String document) throws IOException {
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
