package io.github.witnesskit.smackd;

import static com.google.common.truth.Truth.assertThat;
import static io.github.witnesskit.CallSite.inDebugInfo;
import static io.github.witnesskit.smackd.Traces.read;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.witnesskit.InputException;
import io.github.witnesskit.smackd.SmackTrace.FailsAt;
import io.github.witnesskit.smackd.SmackTrace.Outcome;
import io.github.witnesskit.testing.Arbitrary;
import io.github.witnesskit.text.Printable;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SmackTraceTest {
  private static final String ERROR = "error PF5001: This assertion can fail";
  private static final String DOCUMENTED =
      """
      smackd json
      {
        "verifier": "corral",
        "passed?": false,
        "failsAt": { "file": "p.c", "line": 9, "column": 4, "description": "ERROR" },
        "threadCount": 2,
        "traces": [
          { "threadid": 2, "file": "p.c", "line": 8, "column": 6, "description": "" },
          { "threadid": 1, "file": "p.c", "line": 9, "column": 4, "description": "ERROR" }
        ]
      }
      """
          .replace("ERROR", ERROR);

  private static String written(SmackTrace trace) throws Exception {
    StringWriter out = new StringWriter();
    trace.write(out);
    return out.toString();
  }

  private static List<String> deviations(String text) throws InputException {
    List<String> found = new ArrayList<>();
    SmackSchema.check(Traces.stream(text), "t", deviation -> found.add(deviation.message()));
    return found;
  }

  @Test
  void readsAndWritesTheDocumentedForm() throws Exception {
    SmackTrace trace = read(DOCUMENTED);
    assertThat(trace.verifier()).hasValue("corral");
    assertThat(trace.outcome()).isEqualTo(Outcome.FAILED);
    assertThat(trace.failsAt()).hasValue(new FailsAt(inDebugInfo("p.c", 9, 4), ERROR));
    assertThat(trace.threadCount()).hasValue(2);
    assertThat(trace.steps())
        .containsExactly(
            new Step(OptionalInt.of(2), inDebugInfo("p.c", 8, 6), ""),
            new Step(OptionalInt.of(1), inDebugInfo("p.c", 9, 4), ERROR))
        .inOrder();
    assertThat(trace.failingStep()).hasValue(1);
    assertThat(written(trace)).isEqualTo(DOCUMENTED);
    assertThat(deviations(DOCUMENTED)).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "\ufeff\r\n",
        "a.c:1:9: warning: odd\nint f() {\n  {\n{}\n{ \"a\", 1 },\n\"{\" '\n",
        "{\"log\": {\"verifier\": \"other\"}}\nNone\n",
        "no line end: "
      })
  void findsTheJsonAmongOtherText(String before) throws Exception {
    String json = DOCUMENTED.substring(DOCUMENTED.indexOf('{') + 1);
    assertThat(written(read(before + "{\"new\": [{}], " + json + "None\n{"))).isEqualTo(DOCUMENTED);
  }

  @Test
  void quotedSourceMayNameAField() throws Exception {
    assertThat(read("  option o = {\"verifier\", 1};\n{\"passed?\": true}").outcome())
        .isEqualTo(Outcome.PASSED);
  }

  @Test
  void takesTheVersionFromTheBanner() throws Exception {
    assertThat(read("SMACK program verifier version 2.4.0\r\nNone").version()).hasValue("2.4.0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          PASSED  | {"passed?": true}
          FAILED  | {"passed?": false}
          FAILED  | {"traces": [{}]}
          FAILED  | {"failsAt": {"file": "a.c"}, "traces": null}
          UNKNOWN | {"passed?": false, "failsAt": {"file": "", "line": 0, "column": 0}, "traces": []}
          UNKNOWN | {"verifier": "corral"}
          UNKNOWN | {}
          UNKNOWN | None
          UNKNOWN | null
          """)
  void tellsTheOutcome(Outcome outcome, String text) throws Exception {
    assertThat(read(text).outcome()).isEqualTo(outcome);
    assertThat(read(written(read(text))).outcome()).isEqualTo(outcome);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          t:1:16: error: broken JSON: unexpected character "@" | x {"verifier": @}
          t:3:13: error: broken JSON: found }, but     | x~{"traces": [~ {"line": 1,}]}
          t:2:25: error: the JSON is cut off           | x~{"traces": [{"file": "ab
          t:1:24: error: the JSON is cut off           | {"traces": [{"line": 1}
          t:2:2: error: broken JSON                    | x~{verifier: 1}
          t:1:24: error: line must be a whole number   | {"traces": [{"line": "x"}]}
          t:1:12: error: traces must be an array       | {"traces": 5}
          t:1:1: error: this is a report of SMACK      | {"a.c": [[1, 2]], "b.c": []}~None
          t:1:1: error: this JSON has none             | {"a": 1}
          t: error: this holds no JSON                 | Traceback (most recent call last):
          """)
  void namesWhatIsWrong(String message, String text) {
    InputException e = assertThrows(InputException.class, () -> read(text.replace("~", "\n")));
    assertThat(e).hasMessageThat().startsWith(message);
  }

  @Test
  void refusesWhatIsPastALimit() {
    for (String value : List.of("[".repeat(500), "\"" + "a".repeat(17 << 20))) {
      InputException e =
          assertThrows(InputException.class, () -> read("{\"verifier\": \"\", \"a\": " + value));
      assertThat(e.diagnostic().code()).isEqualTo("limit");
    }
  }

  @Test
  void listsEachDeviationAndWritesNone() throws Exception {
    String text =
        """
        {"passed?": "false", "failsAt": null, "traces": [{}, {"line": "3", "assumption": ""}]}
        """;
    assertThat(deviations(text))
        .containsExactly(
            "$['passed?']: expected boolean, found string",
            "$.failsAt: expected object, found null",
            "$.traces[1].line: expected number, found string")
        .inOrder();
    assertThat(deviations(written(read(text)))).isEmpty();
    assertThat(deviations("None")).containsExactly("$: expected object, found null");
  }

  @Test
  void anyDescriptionSurvivesReadingAndWriting() throws Exception {
    Arbitrary arbitrary = new Arbitrary(4);
    List<String> descriptions = new ArrayList<>();
    StringJoiner json = new StringJoiner(",", "{\"traces\": [", "]}");
    for (int i = 0; i < 3000; i++) {
      String glue = arbitrary.oneOf(List.of("=", " = ", ",", "=,=", "==", "ASSERTION FAILS("));
      descriptions.add(arbitrary.text() + glue + arbitrary.text() + glue);
      json.add("{\"description\": " + Printable.json(descriptions.get(i)) + "}");
    }
    List<Step> steps = read(written(read(json.toString()))).steps();
    assertThat(steps.stream().map(Step::description).toList()).isEqualTo(descriptions);
    steps.forEach(step -> assertThat(step.items()).doesNotContain(new Item.Other("")));
  }

  @Test
  void typesTheItems() {
    String description =
        " CALL f, RETURN from f , FORK g, smack:entry:main = -8, x = -1, f:arg:y = 2bv8,"
            + " smack:arg:main:$i0 = 3, smack:ext:__VERIFIER_nondet_int = 4,"
            + " ASSERTION FAILS assert f(a, b) == 0;\n , Done, b) == 0";
    assertThat(Descriptions.parse(description))
        .containsExactly(
            new Item.Call("f"),
            new Item.Return("f"),
            new Item.Fork("g"),
            new Item.Entry("main"),
            new Item.Assignment("x", "-1", Optional.empty()),
            new Item.Assignment("y", "2bv8", Optional.of("f")),
            new Item.Assignment("$i0", "3", Optional.of("main")),
            new Item.Input("__VERIFIER_nondet_int", "4"),
            new Item.Failure("assert f(a, b) == 0;"),
            new Item.Other("Done"),
            new Item.Other("b) == 0"))
        .inOrder();
  }

  @Test
  void knowsTheLastExecutionAndTheInternalSteps() throws Exception {
    SmackTrace trace =
        Traces.failed(
            """
            1 a.c:5:1
            1 LIB:9:1
            1 a.c:2:1 smack:entry:main = 1
            1 a.c:5:1
            1 LIB:9:1 g = 0
            1 a.c:2:1 RETURN from $initialize, smack:entry:main = 1
            1 a.c:3:1 CALL main
            1 a.c:2:1 smack:entry:main = 1
            1 a.c:5:1
            1 a.c:3:1 RETURN from main
            """);
    assertThat(trace.lastExecution()).isEqualTo(3);
    assertThat(trace.failingStep()).hasValue(7);
    assertThat(trace.steps().subList(2, 6).stream().map(Step::isInternal))
        .containsExactly(false, true, true, false)
        .inOrder();
  }
}
