package io.github.witnesskit.graphml;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.Code;
import io.github.witnesskit.Constraint;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Metadata;
import io.github.witnesskit.Reading;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Task.Language;
import io.github.witnesskit.Value;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Witness;
import io.github.witnesskit.graphml.spelling.Assumptions;
import io.github.witnesskit.graphml.spelling.Key;
import io.github.witnesskit.testing.Arbitrary;
import io.github.witnesskit.testing.Scratch;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GraphmlReadingTest {
  private static final String ENDS =
      "<node id='a'><data key='entry'>true</data></node><node id='b'/><node id='z'><data key='violation'>true</data></node>";

  @Test
  void followsThePathWhateverTheOrderAndAvoidsSinks() throws InputException {
    Witness witness =
        read(edge("b", "z", 9, "")
                + edge("b", "sink", 7, data("control", "condition-false"))
                + edge("a", "b", 5, data("assumption", "x = 5;"))
                + ENDS
                + "<node id='sink'/>")
            .witness();
    assertThat(witness.waypoints()).hasSize(3);
    assertThat(witness.waypoints().get(1))
        .isEqualTo(
            new Waypoint.Branching(
                Location.wholeLine("Main.java", 7), "false", Waypoint.Action.AVOID, 0));
    assertThat(((Waypoint.Assumption) witness.waypoints().get(0)).constraint())
        .isEqualTo(new Constraint.Variable("x", Value.of(5), false));
    assertThat(witness.target().map(Location::toString)).hasValue("Main.java:9");
    assertThat(witness.metadata().language()).isEqualTo(Language.JAVA);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          \\result = -5;                | \\result == -5          | false
          \\result = NaN;               | \\result != \\result    | false
          \\result = -Infinity;         | \\result == Double.NEGATIVE_INFINITY | false
          \\result.equals("a;\\u003b"); | \\result.equals("a;;")  | false
          \\result = 1.0E10;            | \\result == 1.0E10      | true
          \\result = 7L;                | \\result == 7L          | true
          \\result = 'a';               | \\result == 'a'         | true
          \\result=5;                   | \\result == 5           | true
          \\result = "a";               | \\result.equals("a")    | true
          \\result.equals("null");      | \\result.equals("null") | true
          \\result > 0; x == 1;         | (\\result > 0) && (x == 1) | true
          \\result = 052;               | \\result == 42          | true
          """)
  void readsEachSpellingAndKnowsWhatWit4javaMisreads(
      String assumption, String constraint, boolean misread) throws InputException {
    Reading reading =
        read(
            ENDS
                + edge(
                    "a",
                    "z",
                    5,
                    data("assumption", assumption)
                        + data("assumption.scope", "java::LMain;")
                        + data("assumption.resultfunction", "f")));
    assertThat(
            ((Waypoint.FunctionReturn) reading.witness().waypoints().get(0))
                .constraint()
                .text(Language.JAVA))
        .isEqualTo(constraint);
    assertThat(
            reading.findings().stream()
                .filter(d -> d.kind() == Code.WIT4JAVA_MISREADS && d.severity() == Severity.ERROR)
                .map(Diagnostic::code)
                .toList())
        .isEqualTo(misread ? List.of("wit4java-misreads") : List.of());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      quoteCharacter = '`',
      textBlock =
          """
          p->a = 1;             # p->a == 1
          *p = -1;              # *p == -1
          a[i == 0].b = 1;      # a[i == 0].b == 1
          (*q).r[2][j]->s = &x; # (*q).r[2][j]->s == &x
          x = a & b;            # x == (a & b)
          x == a && y == b;     # x == a && y == b
          x <= 1;               # x <= 1
          x += 1;               # x += 1
          a && b = 1;           # a && b = 1
          x = -1l;              # x == -1LL
          """)
  void readsAnAssignmentAsAComparison(String assumption, String expression) {
    Metadata metadata = Metadata.builder(Language.C).dataModel(DataModel.LP64).build();

    assertThat(Assumptions.read(assumption, metadata).map(read -> read.text(Language.C)))
        .hasValue(expression);
  }

  @Test
  void numbersThreadsByTheirCreation() throws InputException {
    Witness witness =
        read(ENDS
                + edge("a", "b", 5, data("threadId", "main") + data("createThread", "worker"))
                + edge("b", "z", 6, data("threadId", "worker")))
            .witness();
    assertThat(witness.waypoints().stream().map(Waypoint::thread)).containsExactly(0, 1).inOrder();
  }

  @ParameterizedTest
  @CsvSource({
    "enterFunction, reach_error, true",
    "enterFunction, main, false",
    "enterFunction, f, false",
    "returnFrom, f, false"
  })
  void aLastEdgeIntoAFunctionIsTheTargetOnlyIfThatIsTheError(
      String key, String function, boolean target) throws InputException {
    assertThat(read(ENDS + edge("a", "z", 5, data(key, function))).witness().target().isPresent())
        .isEqualTo(target);
  }

  @Test
  void namesWhatIsNoSinglePath() {
    assertThat(
            refusal(
                document(
                    ENDS + edge("a", "z", 1, "") + edge("a", "b", 2, "") + edge("b", "z", 3, ""))))
        .isEqualTo("not-a-path");
    assertThat(refusal(document(ENDS + edge("a", "a", 1, "") + edge("a", "z", 2, ""))))
        .isEqualTo("not-a-path");
    assertThat(refusal(document(ENDS))).isEqualTo("bad-structure");
    assertThat(
            refusal(
                document(ENDS + "<node id='a'/>" + edge("a", "a", 1, "") + edge("a", "z", 2, ""))))
        .isEqualTo("repeated-node");
    assertThat(refusal(document(data("witness-type", "correctness_witness") + ENDS)))
        .isEqualTo("unsupported");
  }

  @Test
  void takesNoDtdAndBoundedNesting(@TempDir Path directory) {
    Path secret = Scratch.write(directory, "secret", "secret");
    assertThat(
            refusal(
                "<!DOCTYPE graphml [<!ENTITY e SYSTEM '"
                    + secret.toUri()
                    + "'>]>"
                    + document(data("producer", "&e;"))))
        .isEqualTo("bad-xml");
    assertThat(refusal(document("<x>".repeat(100_000)))).isEqualTo("bad-xml");
  }

  @Test
  void anyDamageGivesAWitnessOrAMessage() {
    Arbitrary arbitrary = new Arbitrary(9);
    for (int i = 0; i < 1000; i++) {
      String text = arbitrary.oneOf(List.of("\\result = ", "s.equals(\"", "")) + arbitrary.text();
      try {
        assertThat(
                read(
                        ENDS
                            + edge(
                                "a",
                                "z",
                                5,
                                data("assumption", text)
                                    + data("assumption.scope", "java::" + arbitrary.text())))
                    .witness()
                    .waypoints()
                    .stream()
                    .filter(waypoint -> !waypoint.location().isAnywhere()))
            .hasSize(1);
      } catch (InputException e) {
        assertWithMessage(text).that(e.diagnostic().code()).isEqualTo("bad-xml");
      }
    }
  }

  private static String refusal(String document) {
    return assertThrows(InputException.class, () -> Graphs.read(document)).diagnostic().code();
  }

  private static Reading read(String graph) throws InputException {
    return Graphs.read("\n<?xml version='1.0'?>" + document(graph));
  }

  private static String document(String graph) {
    String keys = Graphs.keys(Map.of(Key.ORIGIN_FILE, "Main.java"));
    return "<graphml>" + keys + "<graph>" + graph + "</graph></graphml>";
  }

  private static String edge(String source, String target, int line, String data) {
    return "<edge source='"
        + source
        + "' target='"
        + target
        + "'>"
        + data("originfile", "Main.java")
        + data("startline", "" + line)
        + data
        + "</edge>";
  }

  private static String data(String key, String text) {
    return "<data key='" + key + "'>" + text + "</data>";
  }
}
