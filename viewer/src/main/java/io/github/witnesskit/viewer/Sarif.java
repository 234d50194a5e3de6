package io.github.witnesskit.viewer;

import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Severity;
import io.github.witnesskit.Property;
import io.github.witnesskit.viewer.Timeline.Heading;
import io.github.witnesskit.viewer.ViewStep.StepKind;
import io.github.witnesskit.viewer.ViewStep.StepMode;
import jakarta.json.Json;
import jakarta.json.JsonException;
import jakarta.json.stream.JsonGenerator;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Streams a view as SARIF 2.1.0: one result, whose code flow has the steps of each thread. */
final class Sarif {
  private static final String SCHEMA =
      "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

  private final Timeline timeline;
  private final JsonGenerator json;
  private final SarifLocations locations;

  private Sarif(Timeline timeline, JsonGenerator json) {
    this.timeline = timeline;
    this.json = json;
    locations = new SarifLocations(json, timeline.task);
  }

  /** Writes UTF-8, and flushes the stream without closing it. */
  static void write(Timeline timeline, OutputStream out) throws IOException {
    try {
      JsonGenerator json = Json.createGenerator(out);
      new Sarif(timeline, json).writeLog();
      json.flush();
    } catch (JsonException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
    }
    out.write('\n');
    out.flush();
  }

  private void writeLog() {
    json.writeStartObject().write("$schema", SCHEMA).write("version", "2.1.0");
    json.writeStartArray("runs").writeStartObject();
    json.writeStartObject("tool").writeStartObject("driver").write("name", "witnesskit");
    json.writeStartArray("rules").writeStartObject().write("id", rule());
    locations.writeText("shortDescription", Violations.of(timeline.property));
    json.writeEnd().writeEnd().writeEnd().writeEnd();
    writeDiagnostics(timeline.diagnostics());
    locations.writeConventions();
    json.writeStartArray("results");
    if (timeline.heading != Heading.PASSED && timeline.heading != Heading.CORRECTNESS) {
      writeResult();
    }
    json.writeEnd().writeEnd().writeEnd().writeEnd();
  }

  /** Such as {@code unreach-call}, if the property is of one kind. */
  private String rule() {
    Set<Property.Kind> kinds = timeline.property.map(Property::kinds).orElse(Set.of());
    return kinds.size() == 1 ? lowerCase(kinds.iterator().next()).replace('_', '-') : "violation";
  }

  private void writeDiagnostics(List<Diagnostic> diagnostics) {
    boolean whole = diagnostics.stream().noneMatch(found -> found.severity() == Severity.ERROR);
    json.writeStartArray("invocations").writeStartObject().write("executionSuccessful", whole);
    json.writeStartArray("toolExecutionNotifications");
    for (Diagnostic diagnostic : diagnostics) {
      json.writeStartObject().write("level", lowerCase(diagnostic.severity()));
      locations.writeText("message", diagnostic.toString());
      json.writeEnd();
    }
    json.writeEnd().writeEnd().writeEnd();
  }

  private void writeResult() {
    boolean violated = timeline.heading == Heading.VIOLATION;
    json.writeStartObject().write("ruleId", rule());
    json.write("kind", violated ? "fail" : "informational");
    json.write("level", violated ? "error" : "none");
    List<ViewStep> ends = ends();
    List<ViewStep> near =
        ends.isEmpty() && !timeline.failures().isEmpty() ? lastPlace() : List.of();
    locations.writeText("message", timeline.summary + (near.isEmpty() ? "" : Violations.OR_LATER));
    writeLocations(near.isEmpty() ? ends : near);
    writeCodeFlow();
    if (timeline.stack.size() > 1) {
      writeStack();
    }
    json.writeEnd();
  }

  private void writeLocations(List<ViewStep> ends) {
    for (int i = 0; i < Math.min(ends.size(), 2); i++) {
      json.writeStartArray(i == 0 ? "locations" : "relatedLocations").writeStartObject();
      locations.write(ends.get(i));
      json.writeEnd().writeEnd();
    }
  }

  /** The failure or the two of a race; else where a cycle starts, or a replay left its witness. */
  private List<ViewStep> ends() {
    List<ViewStep> ends = timeline.failures();
    if (ends.isEmpty()) {
      ends =
          timeline.steps.stream()
              .filter(step -> step.mode() == StepMode.CYCLE || step.mode() == StepMode.EXPECTED)
              .limit(1)
              .toList();
    }
    return ends.stream().filter(step -> !step.spot().isNowhere()).toList();
  }

  /** The last step with a place that the run takes, if any. Editors need a result's place. */
  private List<ViewStep> lastPlace() {
    return timeline.steps.stream()
        .takeWhile(step -> !step.fails())
        .filter(
            step -> step.mode() == StepMode.PLAIN && !step.internal() && !step.spot().isNowhere())
        .reduce((earlier, later) -> later)
        .stream()
        .toList();
  }

  /** The order of execution is the step's number in the listing and on the page. */
  private void writeCodeFlow() {
    List<ViewStep> steps = timeline.steps;
    List<String> numbers = timeline.numbers();
    Map<Integer, List<Integer>> threads = new TreeMap<>();
    int[] depths = new int[steps.size()];
    for (int i = 0; i < steps.size(); i++) {
      int call = steps.get(i).frame().call();
      depths[i] = call < 0 ? 0 : depths[call] + (steps.get(call).internal() ? 0 : 1);
      if (!steps.get(i).internal()) {
        threads.computeIfAbsent(steps.get(i).frame().thread(), first -> new ArrayList<>()).add(i);
      }
    }
    if (threads.isEmpty()) {
      return; // The schema allows no empty flow.
    }
    json.writeStartArray("codeFlows").writeStartObject().writeStartArray("threadFlows");
    threads.forEach(
        (thread, indexes) -> {
          json.writeStartObject().write("id", ViewStep.threadName(thread));
          json.writeStartArray("locations");
          indexes.forEach(i -> writeStep(steps.get(i), numbers.get(i), depths[i]));
          json.writeEnd().writeEnd();
        });
    json.writeEnd().writeEnd().writeEnd();
  }

  private void writeStep(ViewStep step, String number, int depth) {
    json.writeStartObject().write("executionOrder", Integer.parseInt(number));
    json.write("nestingLevel", depth);
    if (step.fails() || step.kind() == StepKind.INPUT) {
      json.write("importance", "essential");
    }
    json.writeStartObject("location");
    locations.write(step);
    json.writeEnd().writeEnd();
  }

  private void writeStack() {
    json.writeStartArray("stacks").writeStartObject().writeStartArray("frames");
    for (Timeline.StackFrame frame : timeline.stack) {
      json.writeStartObject().writeStartObject("location");
      locations.write(frame.spot(), frame.function());
      json.writeEnd().writeEnd();
    }
    json.writeEnd().writeEnd().writeEnd();
  }

  private static String lowerCase(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
