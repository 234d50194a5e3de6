package io.github.witnesskit.cli.batch;

import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Value;
import io.github.witnesskit.Witness;
import io.github.witnesskit.cli.flags.Flags;
import io.github.witnesskit.io.JsonWriter;
import io.github.witnesskit.replay.Verdict;
import io.github.witnesskit.replay.facts.Departure;
import io.github.witnesskit.replay.facts.UncheckedClaim;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;

/**
 * A verdict and its facts as JSON, for a row of a batch or for a single witness.
 *
 * <pre>{@code
 * "verdict": "confirmed", "reason": "...", "cause": null, "kind": "violation", "segments": 2,
 * "segments_passed": 2, "values": [{"type": "int", "value": "7"}],
 * "ended_at": {"file": "Main.java", "line": 5, "column": 9}, "violated": "valid-assert",
 * "violation": "...", "stack": [{"class": "Main", "method": "main", "file": "Main.java",
 * "line": 5}], "departure": null, "unchecked_claims": [], "output": ""
 * }</pre>
 */
public final class VerdictJson {
  private final String kind;
  private final Verdict verdict;

  public VerdictJson(Witness witness, Verdict verdict) {
    kind = witness.proof().isPresent() ? "correctness" : "violation";
    this.verdict = verdict;
  }

  /** Writes the members into the object that is open. */
  public void writeMembers(JsonWriter json) throws IOException {
    json.field("verdict", word(verdict.outcome())).field("reason", Flags.in(verdict.reason()));
    json.field("cause", verdict.cause().map(VerdictJson::word).orElse(null));
    json.field("kind", kind);
    json.field("segments", verdict.segments()).field("segments_passed", verdict.segmentsPassed());
    writeValues(json);
    writeEnd(json);
    json.field("violated", verdict.violated().map(VerdictJson::word).orElse(null));
    json.field("violation", verdict.violation().map(Object::toString).orElse(null));
    writeStack(json);
    writeDeparture(json);
    writeUncheckedClaims(json);
    json.field("output", verdict.output());
  }

  /** As in an event file, a value is a string, which loses no digit and can be NaN. */
  private void writeValues(JsonWriter json) throws IOException {
    json.beginArray("values");
    for (Value value : verdict.values()) {
      json.beginObject().field("type", value.type().toString());
      json.field("value", value.text().orElse(null)).end();
    }
    json.end();
  }

  private void writeEnd(JsonWriter json) throws IOException {
    if (verdict.endedAt().isEmpty()) {
      json.nullField("ended_at");
      return;
    }
    Place place = verdict.endedAt().get();
    json.beginObject("ended_at").field("file", place.file());
    json.field("line", place.line()).field("column", place.column()).end();
  }

  private void writeDeparture(JsonWriter json) throws IOException {
    Departure departure = verdict.departure().orElse(null);
    if (departure == null) {
      json.nullField("departure");
      return;
    }
    json.beginObject("departure")
        .field("kind", word(departure.kind()))
        .field("index", departure.index());
    json.field("expression", departure.expression().orElse(null))
        .field("way", departure.way().orElse(null));
    json.beginArray("values");
    for (Map.Entry<String, Value> variable : departure.values().entrySet()) {
      Value value = variable.getValue();
      json.beginObject().field("name", variable.getKey()).field("type", value.type().toString());
      json.field("value", value.text().orElse(null)).end();
    }
    json.end();
    json.end();
  }

  private void writeUncheckedClaims(JsonWriter json) throws IOException {
    json.beginArray("unchecked_claims");
    for (UncheckedClaim claim : verdict.uncheckedClaims()) {
      json.beginObject().field("kind", word(claim.kind())).field("index", claim.index());
      json.field("expression", claim.expression()).field("cause", claim.cause()).end();
    }
    json.end();
  }

  private void writeStack(JsonWriter json) throws IOException {
    json.beginArray("stack");
    for (StackTraceElement frame : verdict.stack()) {
      json.beginObject();
      json.field("class", frame.getClassName()).field("method", frame.getMethodName());
      json.field("file", frame.getFileName()).field("line", frame.getLineNumber());
      json.end();
    }
    json.end();
  }

  private static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
