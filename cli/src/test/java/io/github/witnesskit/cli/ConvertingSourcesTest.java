package io.github.witnesskit.cli;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Property;
import io.github.witnesskit.Witness;
import io.github.witnesskit.testing.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What an edge means depends on the source around it. */
class ConvertingSourcesTest {
  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          int x = N;                     | 2 | assumption: x = 5;            | 2:31 \\result == 5
          int x = N;                     | 2 | assumption: anonlocal::1i = 5; | 2:31 \\result == 5
          int x = N; x++;                | 2 | assumption: x = 6;            | refused
          int x = N; f(&x);              | 2 | assumption: x = 6;            | refused
          int x = f(N /* it's one */);   | 2 | assumption: \\result == 3; + assumption.resultfunction: f | 2:49 \\result == 3
          if (x) x = 1; // if not, go on | 2 | control: condition-true       | 2:1
          if (x > 0~&& x < 5) x = 1;     | 2 | control: condition-true       | refused
          switch (x) { case 1: x = 2; }  | 2 | control: condition-false      | refused
          if (x) f(1);                   | 2 | enterFunction: f              | 2:11
          if (x == 3) reach_error();     | 2 | threadId: 0                   | 2:13
          """)
  void anEdgeBecomesTheWaypointThatItMeansOrIsRefused(
      String code, int line, String data, String expected) throws IOException {
    Path source =
        Scratch.write(
            directory,
            "a.c",
            "int main() {\n"
                + code.replace("N", "__VERIFIER_nondet_int()").replace('~', '\n')
                + "\n}\n");
    Run run = convert(source, line, data, Property.UNREACH_CALL);
    if (expected.equals("refused")) {
      assertThat(run.status()).isEqualTo(1);
      assertThat(run.err()).containsMatch("cannot express|may mean only a part");
    } else {
      assertWithMessage(run.err()).that(waypoints()).containsExactly(expected);
    }
  }

  @Test
  void theTargetMovesToTheStartOfTheStatementThatCanFail() throws IOException {
    Path source =
        Scratch.write(
            directory,
            "Main.java",
            "class Main { void f(int x) {\nif (x > 0) assert x\n!= 3; f(0); } }");
    convert(source, 3, "threadId: 0", Property.VALID_ASSERT);
    assertThat(waypoints()).containsExactly("2:12");
  }

  private List<String> waypoints() throws InputException {
    return Project.describe(Witness.read(directory.resolve("witness.yml")));
  }

  private Run convert(Path source, int line, String data, Property property) {
    String graph =
        """
        <graphml><graph><data key="architecture">64bit</data><data key="specification">%s</data><data key="programfile">%s</data>
        <node id="a"><data key="entry">true</data></node><node id="z"><data key="violation">true</data></node>
        <edge source="a" target="z"><data key="startline">%d</data>%s</edge></graph></graphml>
        """;
    String elements =
        Stream.of(data.split(" \\+ "))
            .map(item -> "<data key='" + item.replaceFirst(": ", "'>") + "</data>")
            .collect(joining());
    Path witness =
        Scratch.write(
            directory,
            "in.graphml",
            graph.formatted(property.specification(), source, line, elements));
    return Run.of("convert", witness, "--to", "yaml", "--input", source, "--out-dir", directory);
  }
}
