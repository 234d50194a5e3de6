package io.github.witnesskit.smackd;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.io.JsonWriter;
import io.github.witnesskit.smackd.SmackTrace.Outcome;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/**
 * Writes a trace in the form that SMACK'D documents: its header line, and then a line for each
 * field and each step.
 *
 * <pre>{@code
 * {
 *   "verifier": "corral",
 *   "passed?": false,
 *   "traces": [
 *     { "threadid": 1, "file": "a.c", "line": 4, "column": 11, "description": "x = 3" }
 *   ]
 * }
 * }</pre>
 */
final class TraceWriter {
  private final Writer out;
  private final JsonWriter json;

  TraceWriter(Writer out) {
    this.out = out;
    json = new JsonWriter(out, JsonWriter.Spelling.SPACED);
  }

  void write(SmackTrace trace) throws IOException {
    out.write(Framing.HEADER + "\n");
    json.beginObject();
    if (trace.verifier().isPresent()) {
      json.newLine(2).field("verifier", trace.verifier().get());
    }
    if (trace.outcome() != Outcome.UNKNOWN) {
      json.newLine(2).field("passed?", trace.outcome() == Outcome.PASSED);
    }
    if (trace.failsAt().isPresent()) {
      SmackTrace.FailsAt failure = trace.failsAt().get();
      json.newLine(2).beginObject("failsAt").space();
      writeFields(failure.position(), failure.description());
      json.space().end();
    }
    if (trace.threadCount().isPresent()) {
      json.newLine(2).field("threadCount", trace.threadCount().getAsInt());
    }
    if (trace.outcome() == Outcome.FAILED || !trace.steps().isEmpty()) {
      writeSteps(trace.steps());
    }
    json.endOnNewLine(0).endLine().flush();
  }

  private void writeSteps(List<Step> steps) throws IOException {
    json.newLine(2).beginArray("traces");
    for (Step step : steps) {
      json.newLine(4).beginObject().space();
      if (step.thread().isPresent()) {
        json.field("threadid", step.thread().getAsInt());
      }
      writeFields(step.position(), step.description());
      json.space().end();
    }
    json.endOnNewLine(2);
  }

  private void writeFields(CallSite.InDebugInfo position, String description) throws IOException {
    json.field("file", position.file()).field("line", position.line());
    json.field("column", position.byteColumn().orElse(0)).field("description", description);
  }
}
