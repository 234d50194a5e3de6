package io.github.witnesskit.graphml;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.graphml.LintedGraph.data;
import static io.github.witnesskit.graphml.LintedGraph.edge;
import static io.github.witnesskit.graphml.LintedGraph.path;
import static java.util.Objects.requireNonNullElse;

import io.github.witnesskit.Task.Language;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each row is a graph for {@link LintedGraph}, and each finding with the key that it names. */
class GraphmlLintTest {
  private LintedGraph graph;

  @BeforeEach
  void create(@TempDir Path directory) {
    graph = new LintedGraph(directory);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          invariant=a == 2 * h; p->a == 0;           |
          invariant=true                             |
          invariant=n > b.a, invariant.scope=half    |
          invariant=a == (0                          | bad-constraint, invariant
          invariant=half(a) == 1                     | bad-constraint, invariant
          invariant=__CPAchecker_TMP_0 == 1          | unknown-name, invariant
          invariant=p->field1 == 1                   | warning unknown-name, invariant
          invariant=n > 0, invariant.scope=main      | warning unknown-name, invariant
          """)
  void anInvariant(String data, @Nullable String findings) throws IOException {
    String node = "<node id='b'>" + LintedGraph.data(data) + "</node>";
    String path = LintedGraph.path("startline=7", 11).replace("<node id='b'/>", node);

    assertThat(graph.summary(Language.C, path)).isEqualTo(requireNonNullElse(findings, ""));
  }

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
    assertThat(graph.summary(Language.C, path(data, 11)))
        .isEqualTo(requireNonNullElse(findings, ""));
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

    assertThat(graph.summary(Language.JAVA, path(data, 7)))
        .isEqualTo(requireNonNullElse(findings, ""));
  }

  @Test
  void everyEdgeCountsWhateverTheShape() throws IOException {
    String path = path("startline=7", 11);

    assertThat(graph.summary(Language.C, path + edge("a", "z", "startline=11")))
        .isEqualTo("note not-checked, a");
    assertThat(graph.summary(Language.C, path + edge("a", "z", "startline=70")))
        .isEqualTo("note not-checked, a; no-such-place, startline");
    assertThat(graph.summary(Language.C, path + edge("z", "b", "startline=7, assumption=a is 1")))
        .isEqualTo("bad-constraint, assumption");
    assertThat(graph.summary(Language.C, path + edge("b", "nowhere", "startline=7")))
        .isEqualTo("bad-structure, b");
    assertThat(graph.summary(Language.C, path + "<node id='b'/>\n")).isEqualTo("repeated-node, b");
    assertThat(graph.summary(Language.C, path + "<!-- 'why' -->\n")).isEqualTo("xml-comment, why");
  }

  @Test
  void onlyAKeyThatIsUsedMustBeForItsElement() throws IOException {
    String document = graph.document(Language.C, path("startline=7", 11));

    assertThat(graph.summaryOf(Language.C, document.replace("id='sink'", "id='sink' for='edge'")))
        .isEmpty();
    assertThat(graph.summaryOf(Language.C, document.replace("id='entry'", "id='entry' for='edge'")))
        .isEqualTo("bad-structure, entry");
  }

  @Test
  void aCycleHeadAndACorrectnessWitnessAreCheckedInPart() throws IOException {
    String cycle =
        graph.document(Language.C, path("startline=70", 11).replace("violation", "cyclehead"));
    String proof =
        graph
            .document(Language.C, path("startline=7", 11).replace(data("violation=true"), ""))
            .replace("violation_witness", "correctness_witness");

    assertThat(graph.summaryOf(Language.C, cycle))
        .isEqualTo(
            "note not-checked, directed; wrong-property, cyclehead; no-such-place, startline");
    assertThat(graph.summaryOf(Language.C, proof)).isEqualTo("note not-checked, directed");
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
    String document = graph.document(Language.C, path("startline=7", 11));

    assertThat(graph.summaryOf(Language.C, document.replace(right, wrong))).isEqualTo(findings);
  }
}
