package io.github.witnesskit.viewer;

import static java.util.stream.Collectors.joining;

import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.viewer.ViewStep.StepFrame;
import io.github.witnesskit.viewer.ViewStep.StepKind;
import io.github.witnesskit.viewer.ViewStep.StepMode;
import io.github.witnesskit.viewer.ViewStep.StepVariable;
import java.io.IOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Streams a view as the JSON that run.js reads. Steps, spots and files are rows, and refer to
 * spots, files and words by index. Only the files that hold a step or a frame are included.
 */
final class PageData {
  private static final List<StepMode> MODES = List.of(StepMode.values());

  private final Writer out;
  private final Map<SourceSpot, Integer> spots = new LinkedHashMap<>();
  private final Map<String, Integer> files = new LinkedHashMap<>();
  private final Map<String, Integer> words = new LinkedHashMap<>();
  private final Map<String, SourceText> texts = new HashMap<>();

  PageData(Writer out) {
    this.out = out;
    words.put("", 0);
  }

  void write(Timeline timeline) throws IOException {
    out.write("{\"name\":" + string(timeline.name));
    out.write(",\"heading\":" + string(name(timeline.heading)));
    out.write(",\"headingLabel\":" + string(timeline.heading.label));
    out.write(",\"summary\":" + string(timeline.summary));
    array("facts", timeline.facts, fact -> row(string(fact.name()), string(fact.text())));
    array(
        "notes",
        timeline.diagnostics(),
        note ->
            row(
                string(name(note.severity())),
                string(note.place().file()),
                note.place().line(),
                string(note.message())));
    array(
        "modes",
        MODES,
        mode -> "{\"name\":" + string(name(mode)) + ",\"label\":" + string(mode.label) + "}");
    array(
        "stack",
        timeline.stack,
        frame -> row(string(frame.function()), index(spots, frame.spot())));
    array("steps", timeline.steps, this::step);
    array("numbers", timeline.numbers(), PageData::string);
    array("spots", spots.keySet(), this::spot);
    array("files", files.keySet(), this::file);
    array("words", words.keySet(), PageData::string);
    out.write("}");
  }

  /** A row ends early if the rest is as in most steps. */
  private String step(ViewStep step) {
    StepFrame frame = step.frame();
    StepVariable variable = step.variable();
    // A target that a replayed run did not reach is no failure.
    StepKind kind =
        step.kind() == StepKind.FAILURE && !step.fails() ? StepKind.CONDITION : step.kind();
    StringBuilder row = new StringBuilder("[");
    row.append(index(words, name(kind))).append(',');
    row.append(index(spots, step.spot())).append(',');
    row.append(index(words, kind == StepKind.INPUT ? step.text() : step.phrase())).append(',');
    row.append(string(step.value())).append(',');
    row.append(index(words, frame.function()));
    boolean special = variable != null || step.internal() || step.mode() != StepMode.PLAIN;
    if (special || frame.call() >= 0 || frame.thread() != 0) {
      row.append(',').append(frame.call()).append(',').append(frame.thread());
    }
    if (special) {
      row.append(',').append(index(words, variable == null ? "" : variable.name()));
      row.append(variable != null && variable.global() ? ",1" : ",0");
      row.append(step.internal() ? ",1," : ",0,").append(MODES.indexOf(step.mode()));
    }
    return row.append(']').toString();
  }

  private static String name(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }

  private String spot(SourceSpot spot) {
    Place place = spot.place;
    int file = index(files, place.file());
    if (spot.text == null) {
      return row(file, place.line(), place.column());
    }
    texts.put(place.file(), spot.text);
    int start = spot.text.lineStart(place.line());
    return row(file, place.line(), place.column(), spot.from - start, spot.to - start);
  }

  private String file(String name) {
    SourceText text = texts.get(name);
    return text == null ? row(string(name)) : row(string(name), string(text.content()));
  }

  private <T> void array(String name, Iterable<T> items, Function<T, String> json)
      throws IOException {
    out.write(",\n\"" + name + "\":[");
    String separator = "";
    for (T item : items) {
      out.write(separator + json.apply(item));
      separator = ",";
    }
    out.write("]");
  }

  private static <T> int index(Map<T, Integer> table, T item) {
    return table.computeIfAbsent(item, added -> table.size());
  }

  private static String row(Object... json) {
    return Stream.of(json).map(String::valueOf).collect(joining(",", "[", "]"));
  }

  /** Without a {@code <}, nothing in a script element is markup. */
  private static String string(String text) {
    return Printable.json(text).replace("<", Printable.unicodeEscape('<'));
  }
}
