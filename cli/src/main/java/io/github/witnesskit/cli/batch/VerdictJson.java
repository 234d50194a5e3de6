package io.github.witnesskit.cli;

import static java.util.stream.Collectors.joining;

import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.Value;
import io.github.witnesskit.Witness;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.replay.Verdict;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Prints a verdict and its facts as JSON, in ASCII. */
final class VerdictJson {
  private VerdictJson() {}

  /** The members of an object, without its braces. */
  static String members(Witness witness, Verdict verdict) {
    return String.join(
        ", ",
        "\"verdict\": " + word(verdict.outcome()),
        "\"reason\": " + Printable.json(verdict.reason()),
        "\"kind\": " + Printable.json(witness.proof().isPresent() ? "correctness" : "violation"),
        "\"segments\": " + verdict.segments(),
        "\"segments_passed\": " + verdict.segmentsPassed(),
        "\"values\": " + array(verdict.values().stream().map(VerdictJson::value)),
        "\"ended_at\": " + verdict.endedAt().map(VerdictJson::place).orElse("null"),
        "\"violated\": " + verdict.violated().map(VerdictJson::word).orElse("null"),
        "\"violation\": " + text(verdict.violation()),
        "\"stack\": " + array(verdict.stack().stream().map(VerdictJson::frame)),
        "\"output\": " + Printable.json(verdict.output()));
  }

  static String text(Optional<?> text) {
    return text.map(Object::toString).map(Printable::json).orElse("null");
  }

  static String word(Enum<?> constant) {
    return Printable.json(constant.name().toLowerCase(Locale.ROOT).replace('_', '-'));
  }

  private static String array(Stream<String> elements) {
    return elements.collect(joining(", ", "[", "]"));
  }

  /** As in an event file, a value is a string, which loses no digit and can be NaN. */
  private static String value(Value value) {
    return "{\"type\": \"" + value.type() + "\", \"value\": " + text(value.text()) + "}";
  }

  private static String place(Place place) {
    return String.format(
        Locale.ROOT,
        "{\"file\": %s, \"line\": %d, \"column\": %d}",
        Printable.json(place.file()),
        place.line(),
        place.column());
  }

  private static String frame(StackTraceElement frame) {
    return String.format(
        Locale.ROOT,
        "{\"class\": %s, \"method\": %s, \"file\": %s, \"line\": %d}",
        Printable.json(frame.getClassName()),
        Printable.json(frame.getMethodName()),
        text(Optional.ofNullable(frame.getFileName())),
        frame.getLineNumber());
  }
}
