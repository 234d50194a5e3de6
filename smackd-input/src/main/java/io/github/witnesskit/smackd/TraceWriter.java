package io.github.witnesskit.smackd;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.smackd.SmackTrace.Outcome;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.Writer;

/** Writes a trace in the form that SMACK'D documents, with a line for each step. */
final class TraceWriter {
  private final Writer out;
  private String separator = "\n  ";

  TraceWriter(Writer out) {
    this.out = new BufferedWriter(out);
  }

  void write(SmackTrace trace) throws IOException {
    out.write(Framing.HEADER + "\n{");
    if (trace.verifier().isPresent()) {
      field("verifier", Printable.json(trace.verifier().get()));
    }
    if (trace.outcome() != Outcome.UNKNOWN) {
      field("passed?", Boolean.toString(trace.outcome() == Outcome.PASSED));
    }
    if (trace.failsAt().isPresent()) {
      SmackTrace.FailsAt failure = trace.failsAt().get();
      field("failsAt", "{ " + fields(failure.position(), failure.description()));
    }
    if (trace.threadCount().isPresent()) {
      field("threadCount", Integer.toString(trace.threadCount().getAsInt()));
    }
    if (trace.outcome() == Outcome.FAILED || !trace.steps().isEmpty()) {
      field("traces", "[");
      String before = "\n    { ";
      for (Step step : trace.steps()) {
        out.write(before);
        if (step.thread().isPresent()) {
          out.write("\"threadid\": " + step.thread().getAsInt() + ", ");
        }
        out.write(fields(step.position(), step.description()));
        before = ",\n    { ";
      }
      out.write("\n  ]");
    }
    out.write("\n}\n");
    out.flush();
  }

  private void field(String name, String value) throws IOException {
    out.write(separator + "\"" + name + "\": " + value);
    separator = ",\n  ";
  }

  private static String fields(CallSite.InDebugInfo position, String description) {
    return ("\"file\": " + Printable.json(position.file()))
        + (", \"line\": " + position.line())
        + (", \"column\": " + position.byteColumn().orElse(0))
        + (", \"description\": " + Printable.json(description) + " }");
  }
}
