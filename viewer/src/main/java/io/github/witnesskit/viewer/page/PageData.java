package io.github.witnesskit.viewer.page;

import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.io.JsonWriter;
import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.viewer.steps.SourceSpot;
import io.github.witnesskit.viewer.steps.Timeline;
import io.github.witnesskit.viewer.steps.ViewStep;
import io.github.witnesskit.viewer.steps.ViewStep.StepFrame;
import io.github.witnesskit.viewer.steps.ViewStep.StepKind;
import io.github.witnesskit.viewer.steps.ViewStep.StepMode;
import io.github.witnesskit.viewer.steps.ViewStep.StepVariable;
import java.io.IOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Streams a view as the JSON that run.js reads. Steps, spots and files are rows, and refer to
 * spots, files and words by index. Only the files that hold a step or a frame are included.
 *
 * <pre>{@code
 * {"name":"witness.yml","heading":"violation", ...
 * "steps":[[1,0,2,"7",3]],
 * "numbers":["1"],
 * "spots":[[0,4,32,12,32]],
 * "files":[["Main.java","class Main ..."]],
 * "words":["","input","nondetInt()","Main.main"]}
 * }</pre>
 */
final class PageData {
  /** Writes one element of an array. */
  private interface ElementWriter<T> {
    void write(T item) throws IOException;
  }

  private static final List<StepMode> MODES = List.of(StepMode.values());

  private final JsonWriter json;
  private final Map<SourceSpot, Integer> spots = new LinkedHashMap<>();
  private final Map<String, Integer> files = new LinkedHashMap<>();
  private final Map<String, Integer> words = new LinkedHashMap<>();
  private final Map<String, SourceText> texts = new HashMap<>();

  PageData(Writer out) {
    json = new JsonWriter(out, JsonWriter.Spelling.IN_SCRIPT);
    words.put("", 0);
  }

  void write(Timeline timeline) throws IOException {
    json.beginObject().field("name", timeline.name());
    json.field("heading", name(timeline.heading())).field("headingLabel", timeline.heading().label);
    json.field("summary", timeline.summary());
    if (timeline.departure().isPresent()) {
      Timeline.Departure departure = timeline.departure().get();
      json.beginObject("departure").field("lead", departure.lead());
      json.field("step", departure.step()).end();
    }
    array("facts", timeline.facts(), this::writeFact);
    array("notes", timeline.diagnostics(), this::writeNote);
    array("modes", MODES, this::writeMode);
    array("stack", timeline.stack(), this::writeFrame);
    array("steps", timeline.steps(), this::writeStep);
    array("numbers", timeline.numbers(), json::value);
    // The rows above have filled the tables that follow.
    array("spots", spots.keySet(), this::writeSpot);
    array("files", files.keySet(), this::writeFile);
    array("words", words.keySet(), json::value);
    json.end().flush();
  }

  private void writeFact(Timeline.HeadFact fact) throws IOException {
    json.beginArray().value(fact.name()).value(fact.text()).end();
  }

  private void writeNote(Diagnostic note) throws IOException {
    json.beginArray().value(name(note.severity()));
    json.value(note.place().file()).value(note.place().line()).value(note.message()).end();
  }

  private void writeMode(StepMode mode) throws IOException {
    json.beginObject().field("name", name(mode)).field("label", mode.label).end();
  }

  private void writeFrame(Timeline.StackFrame frame) throws IOException {
    json.beginArray().value(frame.function()).value(index(spots, frame.spot())).end();
  }

  /**
   * Kind, spot, words, value, function; call, thread; variable, global, internal, mode, segment. A
   * row ends at a semicolon if the rest is as in most steps.
   */
  private void writeStep(ViewStep step) throws IOException {
    StepFrame frame = step.frame();
    StepVariable variable = step.variable();
    boolean isUnreachedTarget = step.kind() == StepKind.FAILURE && !step.fails();
    StepKind kind = isUnreachedTarget ? StepKind.CONDITION : step.kind();
    json.beginArray().value(index(words, name(kind))).value(index(spots, step.spot()));
    json.value(index(words, kind == StepKind.INPUT ? step.text() : step.phrase()));
    json.value(step.value()).value(index(words, frame.function()));
    boolean isTagged = step.mode() != StepMode.PLAIN || step.segment() != ViewStep.NO_SEGMENT;
    boolean isSpecial = variable != null || step.internal() || isTagged;
    boolean isOutermost = frame.call() < 0 && frame.thread() == 0;
    if (isSpecial || !isOutermost) {
      json.value(frame.call()).value(frame.thread());
    }
    if (isSpecial) {
      json.value(index(words, variable == null ? "" : variable.name()));
      json.value(bit(variable != null && variable.global())).value(bit(step.internal()));
      json.value(MODES.indexOf(step.mode())).value(step.segment());
    }
    json.end();
  }

  /** File, line and column; and, if the source is there, the piece of the line to mark. */
  private void writeSpot(SourceSpot spot) throws IOException {
    Place place = spot.place;
    json.beginArray().value(index(files, place.file())).value(place.line()).value(place.column());
    if (spot.text != null) {
      texts.put(place.file(), spot.text);
      int start = spot.text.lineStart(place.line());
      json.value(spot.from - start).value(spot.to - start);
    }
    json.end();
  }

  private void writeFile(String name) throws IOException {
    json.beginArray().value(name);
    SourceText text = texts.get(name);
    if (text != null) {
      json.value(text.content());
    }
    json.end();
  }

  private <T> void array(String name, Iterable<T> items, ElementWriter<T> element)
      throws IOException {
    json.newLine(0).beginArray(name);
    for (T item : items) {
      element.write(item);
    }
    json.end();
  }

  private static <T> int index(Map<T, Integer> table, T item) {
    return table.computeIfAbsent(item, added -> table.size());
  }

  private static int bit(boolean truth) {
    return truth ? 1 : 0;
  }

  private static String name(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
