package io.github.witnesskit.viewer.sarif;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.Property;
import io.github.witnesskit.io.JsonWriter;
import io.github.witnesskit.viewer.steps.Timeline;
import io.github.witnesskit.viewer.steps.Timeline.Heading;
import io.github.witnesskit.viewer.steps.ViewStep;
import io.github.witnesskit.viewer.steps.ViewStep.StepKind;
import io.github.witnesskit.viewer.steps.ViewStep.StepMode;
import io.github.witnesskit.viewer.steps.Violations;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Streams a view as SARIF 2.1.0: one result, whose code flow has the steps of each thread.
 *
 * <pre>{@code
 * {"$schema":"...","version":"2.1.0","runs":[{"tool":{...},"invocations":[...],"results":[
 *   {"ruleId":"valid-assert","kind":"fail","level":"error","message":{...},"locations":[...],
 *    "codeFlows":[{"threadFlows":[{"id":"main thread","locations":[...]}]}]}]}]}
 * }</pre>
 */
public final class Sarif {
  private static final String SCHEMA =
      "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

  private final Timeline timeline;
  private final JsonWriter json;
  private final SarifLocations locations;

  private Sarif(Timeline timeline, JsonWriter json) {
    this.timeline = timeline;
    this.json = json;
    locations = new SarifLocations(json, timeline.task());
  }

  /** Writes UTF-8, and flushes the stream without closing it. */
  public static void write(Timeline timeline, OutputStream out) throws IOException {
    JsonWriter json =
        new JsonWriter(new OutputStreamWriter(out, UTF_8), JsonWriter.Spelling.COMPACT);
    new Sarif(timeline, json).writeLog();
    json.endLine().flush();
  }

  private void writeLog() throws IOException {
    json.beginObject().field("$schema", SCHEMA).field("version", "2.1.0");
    json.beginArray("runs").beginObject();
    json.beginObject("tool").beginObject("driver").field("name", "witnesskit");
    json.beginArray("rules").beginObject().field("id", rule());
    locations.writeText("shortDescription", Violations.of(timeline.property()));
    json.end().end().end().end();
    writeDiagnostics(timeline.diagnostics());
    locations.writeConventions();
    json.beginArray("results");
    if (timeline.heading() != Heading.PASSED && timeline.heading() != Heading.CORRECTNESS) {
      writeResult();
    }
    json.end().end().end().end();
  }

  /** Such as {@code unreach-call}, if the property is of one kind. */
  private String rule() {
    Set<Property.Kind> kinds = timeline.property().map(Property::kinds).orElse(Set.of());
    if (kinds.size() != 1) {
      return "violation";
    }
    return lowerCase(kinds.iterator().next()).replace('_', '-');
  }

  private void writeDiagnostics(List<Diagnostic> diagnostics) throws IOException {
    boolean whole = diagnostics.stream().noneMatch(found -> found.severity() == Severity.ERROR);
    json.beginArray("invocations").beginObject().field("executionSuccessful", whole);
    json.beginArray("toolExecutionNotifications");
    for (Diagnostic diagnostic : diagnostics) {
      json.beginObject().field("level", lowerCase(diagnostic.severity()));
      locations.writeText("message", diagnostic.toString());
      json.end();
    }
    json.end().end().end();
  }

  private void writeResult() throws IOException {
    boolean violated = timeline.heading() == Heading.VIOLATION;
    json.beginObject().field("ruleId", rule());
    json.field("kind", violated ? "fail" : "informational");
    json.field("level", violated ? "error" : "none");
    List<ViewStep> ends = ends();
    String message = timeline.summary();
    boolean failsAtUnknownPlace = ends.isEmpty() && !timeline.failures().isEmpty();
    if (failsAtUnknownPlace) {
      ends = lastPlace();
      if (!ends.isEmpty()) {
        message += Violations.OR_LATER;
      }
    }
    locations.writeText("message", message);
    writeLocations(ends);
    writeCodeFlow();
    if (timeline.stack().size() > 1) {
      writeStack();
    }
    json.end();
  }

  private void writeLocations(List<ViewStep> ends) throws IOException {
    for (int i = 0; i < Math.min(ends.size(), 2); i++) {
      json.beginArray(i == 0 ? "locations" : "relatedLocations").beginObject();
      locations.write(ends.get(i));
      json.end().end();
    }
  }

  /** The failure or the two of a race; else where a cycle starts, or a replay left its witness. */
  private List<ViewStep> ends() {
    List<ViewStep> ends = timeline.failures();
    if (ends.isEmpty()) {
      ends =
          timeline.steps().stream()
              .filter(step -> step.mode() == StepMode.CYCLE || step.mode() == StepMode.EXPECTED)
              .limit(1)
              .toList();
    }
    return ends.stream().filter(step -> !step.spot().isNowhere()).toList();
  }

  /** The last step with a place that the run takes, if any. Editors need a result's place. */
  private List<ViewStep> lastPlace() {
    return timeline.steps().stream()
        .takeWhile(step -> !step.fails())
        .filter(
            step -> step.mode() == StepMode.PLAIN && !step.internal() && !step.spot().isNowhere())
        .reduce((earlier, later) -> later)
        .stream()
        .toList();
  }

  /** The order of execution is the step's number in the listing and on the page. */
  private void writeCodeFlow() throws IOException {
    List<ViewStep> steps = timeline.steps();
    List<String> numbers = timeline.numbers();
    Map<Integer, List<Integer>> threads = new TreeMap<>();
    int[] depths = new int[steps.size()];
    for (int i = 0; i < steps.size(); i++) {
      int call = steps.get(i).frame().call();
      if (call >= 0) {
        depths[i] = depths[call] + (steps.get(call).internal() ? 0 : 1);
      }
      if (!steps.get(i).internal()) {
        threads.computeIfAbsent(steps.get(i).frame().thread(), first -> new ArrayList<>()).add(i);
      }
    }
    if (threads.isEmpty()) {
      return; // The schema allows no empty flow.
    }
    json.beginArray("codeFlows").beginObject().beginArray("threadFlows");
    for (Map.Entry<Integer, List<Integer>> thread : threads.entrySet()) {
      json.beginObject().field("id", ViewStep.threadName(thread.getKey()));
      json.beginArray("locations");
      for (int i : thread.getValue()) {
        writeStep(steps.get(i), numbers.get(i), depths[i]);
      }
      json.end().end();
    }
    json.end().end().end();
  }

  private void writeStep(ViewStep step, String number, int depth) throws IOException {
    json.beginObject().field("executionOrder", Integer.parseInt(number));
    json.field("nestingLevel", depth);
    if (step.fails() || step.kind() == StepKind.INPUT) {
      json.field("importance", "essential");
    }
    json.beginObject("location");
    locations.write(step);
    json.end().end();
  }

  private void writeStack() throws IOException {
    json.beginArray("stacks").beginObject().beginArray("frames");
    for (Timeline.StackFrame frame : timeline.stack()) {
      json.beginObject().beginObject("location");
      locations.write(frame.spot(), frame.function());
      json.end().end();
    }
    json.end().end().end();
  }

  private static String lowerCase(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
