package io.github.witnesskit.viewer;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.viewer.Samples.JAVA;
import static io.github.witnesskit.viewer.Samples.returned;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Location;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.Witness;
import io.github.witnesskit.testing.Arbitrary;
import io.github.witnesskit.testing.Scratch;
import jakarta.json.Json;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SarifTest {
  private static final String RESULT = "/results/0";
  private static final String TARGET = RESULT + "/locations/0/physicalLocation";
  private static final String FLOWS = RESULT + "/codeFlows/0/threadFlows";

  @TempDir Path directory;

  /** The log's one run. */
  private static JsonObject sarif(View view) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    view.writeSarif(out);
    JsonObject log = Json.createReader(new ByteArrayInputStream(out.toByteArray())).readObject();
    assertThat(log.getString("version")).isEqualTo("2.1.0");
    return log.getValue("/runs/0").asJsonObject();
  }

  private static String text(JsonValue parent, String pointer) {
    JsonValue value = parent.asJsonObject().getValue(pointer);
    return value instanceof JsonString string ? string.getString() : value.toString();
  }

  private static List<String> each(JsonObject run, String array, String pointer) {
    return run.getValue(array).asJsonArray().stream().map(item -> text(item, pointer)).toList();
  }

  @Test
  void aLongFlowKeepsItsFirstAndLastStepsAndSaysHowManyAreLeftOut() throws IOException {
    JsonObject run = sarif(Samples.java(directory, JAVA, inputs(12_000)));

    List<String> order = each(run, FLOWS + "/0/locations", "/executionOrder");
    assertThat(order).hasSize(1000);
    assertThat(order).containsAtLeast("1", "499", "500", "11502", "12001").inOrder();
    assertThat(text(run, FLOWS + "/0/locations/499/location/message/text"))
        .isEqualTo("11002 of 12001 steps are left out from here on");

    JsonObject whole = sarif(Samples.java(directory, JAVA, inputs(999)));
    assertThat(each(whole, FLOWS + "/0/locations", "/executionOrder")).hasSize(1000);
    assertThat(whole.toString()).doesNotContain("left out");
  }

  private static List<Counterexample.Event> inputs(int count) {
    return Collections.nCopies(count, returned(Value.of(1), 4));
  }

  @Test
  void theToolHasAVersion() throws IOException {
    JsonObject run = sarif(Samples.java(directory, JAVA, Samples.RUN));

    assertThat(text(run, "/tool/driver/version")).matches("\\d.*|\\(unpackaged\\)");
  }

  @Test
  void theFingerprintSurvivesAMovedLineAndTellsLinesApart() throws IOException {
    String first = fingerprint(JAVA, 6);

    assertThat(fingerprint("\n\n" + JAVA.replace("assert", "  assert"), 8)).isEqualTo(first);
    assertThat(fingerprint(JAVA.replace("n == 0", "n == 1"), 6)).isNotEqualTo(first);
    assertThat(fingerprint(JAVA.replace("assert", "assert n == 0;\nassert"), 7))
        .isNotEqualTo(first);
  }

  private String fingerprint(String source, int line) throws IOException {
    List<CallSite> frames = List.of(CallSite.inClass("Main", "Main.java", line));
    Counterexample run =
        new Counterexample(List.of(), Violation.of("java.lang.AssertionError", frames));
    View view = Samples.viewer(Samples.task(directory, "Main.java", source)).view(run, "run");
    return text(sarif(view), RESULT + "/partialFingerprints/primaryLocationLineHash");
  }

  @Test
  void theResultIsAtTheTargetAndItsPathIsRelativeToTheBaseDirectory() throws IOException {
    Path source =
        Scratch.write(directory, "my src+/Main.java", JAVA.replace("assert", "/*😀*/assert"));
    Task task =
        Task.java().baseDirectory(directory).input(source).property(Property.VALID_ASSERT).build();

    JsonObject run = sarif(Viewer.of(task).view(Samples.run(Samples.RUN), "run"));

    assertThat(each(run, "/results", "/ruleId")).containsExactly("valid-assert");
    assertThat(text(run, RESULT + "/level")).isEqualTo("error");
    assertThat(text(run, TARGET + "/region"))
        .isEqualTo("{\"startLine\":6,\"startColumn\":10,\"endColumn\":24}");
    String uri = text(run, TARGET + "/artifactLocation/uri");
    assertThat(uri).isEqualTo("my%20src%2B/Main.java");
    assertThat(text(run, "/originalUriBaseIds/SRCROOT/uri")).isEqualTo(directory.toUri() + "");
    assertThat(each(run, FLOWS + "/0/locations", "/location/message/text"))
        .containsExactly(
            "nondetInt() returns 2",
            "nondetString() returns \"a\"",
            "nondetString() returns \"b\"",
            "java.lang.AssertionError")
        .inOrder();
  }

  @Test
  void eachThreadHasAFlowAndTheStepsKeepTheirOrderAndDepth() throws IOException {
    JsonObject run = sarif(Samples.c(Samples.C_RUN, Samples.task(directory, "a.c", Samples.C)));

    assertThat(each(run, FLOWS, "/id")).containsExactly("main thread", "thread 1").inOrder();
    assertThat(each(run, FLOWS + "/1/locations", "/executionOrder"))
        .containsExactly("9", "10", "11");
    assertThat(String.join("", each(run, FLOWS + "/0/locations", "/nestingLevel")))
        .isEqualTo("0011100000");
  }

  @Test
  void aRaceHasBothAccessesAndACycleItsStart() throws IOException {
    Viewer viewer = Viewer.of(WholeFormat.task(directory));
    JsonObject race = sarif(viewer.view(WholeFormat.RACE, "run"));

    assertThat(text(race, TARGET + "/region/startLine")).isEqualTo("12");
    assertThat(each(race, RESULT + "/relatedLocations", "/physicalLocation/region/startLine"))
        .containsExactly("3");
    assertThat(text(sarif(viewer.view(WholeFormat.CYCLE, "run")), TARGET + "/region/startLine"))
        .isEqualTo("7");
  }

  @Test
  void aViolationWithoutAPlaceIsToldAtTheLastPlaceThatTheRunPasses() throws IOException {
    Viewer viewer = Viewer.of(WholeFormat.task(directory));
    Waypoint failure = new Waypoint.Target(Location.ANYWHERE, 0);
    Witness witness =
        WholeFormat.witness(
            new Waypoint.Visit(Location.of("a.c", 5), Action.FOLLOW, 0),
            new Waypoint.Visit(Location.of("a.c", 6), Action.FOLLOW, 0),
            new Waypoint.Branching(Location.of("a.c", 7), "true", Action.AVOID, 0),
            failure);
    JsonObject run = sarif(viewer.view(witness, "w"));
    JsonObject nowhere = sarif(viewer.view(WholeFormat.witness(failure), "w"));

    assertThat(text(run, TARGET + "/region/startLine")).isEqualTo("6");
    assertThat(text(run, RESULT + "/message/text"))
        .isEqualTo("the property is violated, here or later");
    assertThat(text(nowhere, RESULT + "/message/text")).isEqualTo("the property is violated");
    assertThat(nowhere.getValue(RESULT).asJsonObject()).doesNotContainKey("locations");
  }

  @Test
  void onlyAViolationIsAnError() throws IOException {
    Viewer viewer = Viewer.withoutSources();
    JsonObject open = sarif(viewer.view(new Counterexample(List.of(), Violation.unknown()), "run"));

    assertThat(text(sarif(viewer.view(WholeFormat.PROOF, "proof")), "/results")).isEqualTo("[]");
    assertThat(text(open, RESULT + "/kind")).isEqualTo("informational");
    assertThat(open.getValue(RESULT).asJsonObject()).doesNotContainKey("codeFlows");
    assertThat(each(open, "/invocations/0/toolExecutionNotifications", "/level"))
        .containsExactly("warning");
  }

  @Test
  void aValueIsNeitherAPlaceholderNorALink() throws IOException {
    View view = Samples.java(directory, JAVA, List.of(returned(Value.of("{0}[a](1)"), 5)));

    assertThat(text(sarif(view), FLOWS + "/0/locations/0/location/message/text"))
        .isEqualTo("nondetString() returns \"{{0}}\\[a\\](1)\"");
  }

  private static String uriOf(String file) throws IOException {
    Counterexample run = new Counterexample(List.of(), Violation.at(CallSite.inFile(file, 1)));
    return text(sarif(Viewer.withoutSources().view(run, file)), TARGET + "/artifactLocation/uri");
  }

  @Test
  void anyFileNameIsAUriThatLeadsBackToIt() throws IOException {
    assertThat(uriOf("C:\\my dir\\a.c")).isEqualTo("file:///C:/my%20dir/a.c");
    assertThat(uriOf("/usr/a#1.c")).isEqualTo("file:///usr/a%231.c");
    Arbitrary any = new Arbitrary(18);
    for (int i = 0; i < 300; i++) {
      String file = "dir" + any.text().replaceAll("[\\p{Cs}\\\\]", "");

      assertThat(URI.create(uriOf(file)).getPath()).isEqualTo(file);
    }
  }

  @Test
  void aStreamThatFailsGivesItsOwnException() throws IOException {
    OutputStream closed = OutputStream.nullOutputStream();
    closed.close();
    View view = Samples.java(directory, JAVA, Samples.RUN);

    assertThat(assertThrows(IOException.class, () -> view.writeSarif(closed)))
        .hasMessageThat()
        .isEqualTo("Stream closed");
  }
}
