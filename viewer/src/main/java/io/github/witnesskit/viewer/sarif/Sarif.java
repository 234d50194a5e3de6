package io.github.witnesskit.viewer.sarif;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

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
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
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

  private static final String MAVEN_PROPERTIES =
      "/META-INF/maven/io.github.witnesskit/witnesskit-viewer/pom.properties";

  /** GitHub shows this many steps of a result, and refuses one with ten times as many. */
  private static final int MAX_STEPS = 1000;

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
    json.field("version", version());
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

  /**
   * Maven's record comes first, as the manifest is a verifier's own if that has packed our classes
   * into its jar. Our executable jar has only the manifest.
   */
  private static String version() throws IOException {
    Properties properties = new Properties();
    try (InputStream in = Sarif.class.getResourceAsStream(MAVEN_PROPERTIES)) {
      if (in != null) {
        properties.load(in);
      }
    }
    String ofManifest = Sarif.class.getPackage().getImplementationVersion();
    return properties.getProperty("version", requireNonNullElse(ofManifest, "(unpackaged)"));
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
    if (!ends.isEmpty()) {
      // GitHub reads no fingerprint of another name.
      json.beginObject("partialFingerprints");
      json.field("primaryLocationLineHash", Fingerprint.of(rule(), ends.get(0))).end();
    }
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
    if (ends.isEmpty() && timeline.departure().isPresent()) {
      ends = List.of(timeline.steps().get(timeline.departure().get().step()));
    } else if (ends.isEmpty()) {
      ends =
          timeline.steps().stream().filter(step -> step.mode() == StepMode.CYCLE).limit(1).toList();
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

  /**
   * The order of execution is the step's number in the listing and on the page. Of too many steps,
   * those in the middle are left out, and the first of them says so in their place.
   */
  private void writeCodeFlow() throws IOException {
    List<ViewStep> steps = timeline.steps();
    List<Integer> kept = new ArrayList<>();
    for (int i = 0; i < steps.size(); i++) {
      if (!steps.get(i).internal()) {
        kept.add(i);
      }
    }
    if (kept.isEmpty()) {
      return; // The schema allows no empty flow.
    }
    json.beginArray("codeFlows").beginObject();
    int gap = -1;
    String leftOut = "";
    if (kept.size() > MAX_STEPS) {
      List<Integer> middle = kept.subList(MAX_STEPS / 2 - 1, kept.size() - MAX_STEPS / 2);
      gap = middle.get(0);
      leftOut = middle.size() + " of " + kept.size() + " steps are left out";
      middle.subList(1, middle.size()).clear();
      locations.writeText("message", leftOut);
    }
    List<String> numbers = timeline.numbers();
    int[] depths = depths();
    json.beginArray("threadFlows");
    for (Map.Entry<Integer, List<Integer>> thread : byThread(kept).entrySet()) {
      json.beginObject().field("id", ViewStep.threadName(thread.getKey()));
      json.beginArray("locations");
      for (int i : thread.getValue()) {
        json.beginObject().field("executionOrder", Integer.parseInt(numbers.get(i)));
        json.field("nestingLevel", depths[i]);
        if (i == gap) {
          writeGap(steps.get(i), leftOut);
        } else {
          writeStep(steps.get(i));
        }
        json.end();
      }
      json.end().end();
    }
    json.end().end().end();
  }

  private Map<Integer, List<Integer>> byThread(List<Integer> indexes) {
    List<ViewStep> steps = timeline.steps();
    Map<Integer, List<Integer>> threads = new TreeMap<>();
    for (int i : indexes) {
      threads.computeIfAbsent(steps.get(i).frame().thread(), first -> new ArrayList<>()).add(i);
    }
    return threads;
  }

  /** For each step, how many of the program's own calls are open. */
  private int[] depths() {
    List<ViewStep> steps = timeline.steps();
    int[] depths = new int[steps.size()];
    for (int i = 0; i < steps.size(); i++) {
      int call = steps.get(i).frame().call();
      if (call >= 0) {
        depths[i] = depths[call] + (steps.get(call).internal() ? 0 : 1);
      }
    }
    return depths;
  }

  private void writeStep(ViewStep step) throws IOException {
    if (step.fails() || step.kind() == StepKind.INPUT) {
      json.field("importance", "essential");
    }
    json.beginObject("location");
    locations.write(step);
    json.end();
  }

  private void writeGap(ViewStep first, String leftOut) throws IOException {
    json.field("importance", "essential").beginObject("location");
    locations.write(first.spot(), first.frame().function());
    locations.writeText("message", leftOut + " from here on");
    json.end();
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
