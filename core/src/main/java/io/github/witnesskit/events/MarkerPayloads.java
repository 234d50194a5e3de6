package io.github.witnesskit.events;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Counterexample;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.text.Printable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Decodes the fields of SWAT's markers. */
final class MarkerPayloads {
  private static final String SEPARATOR = "@@@";
  private static final Pattern NUMBER = Pattern.compile("-?\\d{1,9}");

  /** Many values come from a few calls, so they share their sites. */
  private final Map<List<String>, CallSite> sites = new HashMap<>();

  /**
   * Reads {@code value, line, class, method, index, type, file}, or the old form with only the
   * first four.
   */
  Counterexample.Event value(String payload) throws UnusableEvent {
    List<String> fields = fromTheRight(payload, 7);
    if (fields.size() == 7 && isNumber(fields.get(1)) && isNumber(fields.get(4))) {
      String text = fields.get(0);
      Value.Type type =
          Value.Type.named(fields.get(5))
              .orElseThrow(() -> new UnusableEvent("the marker's type is unknown"));
      Value value =
          Value.parse(type, text)
              .orElseThrow(
                  () ->
                      new UnusableEvent(Printable.excerpt(text) + " is no value of type " + type));
      return new Counterexample.Returned(
          value,
          site(fields.get(1), fields.get(2), fields.get(3), fields.get(4), fields.get(6)),
          0);
    }
    List<String> old = fromTheRight(payload, 4);
    if (old.size() != 4 || !isNumber(old.get(1))) {
      throw new UnusableEvent(
          "the marker has neither the four fields of the old form nor all seven");
    }
    return new Counterexample.ReturnedText(
        old.get(0), site(old.get(1), old.get(2), old.get(3), "-1", ""), 0);
  }

  /**
   * Reads the throwable, then frames such as {@code p.Main@@Main.java@@17} joined by semicolons.
   */
  static Violation violation(String payload) throws UnusableEvent {
    String[] parts = payload.split(SEPARATOR, 2);
    if (parts.length != 2) {
      throw new UnusableEvent("the target marker has no frames");
    }
    List<CallSite> frames = new ArrayList<>();
    for (String frame : parts[1].split(";", -1)) {
      String[] fields = frame.strip().split("@@", -1);
      if (fields.length == 3 && isNumber(fields[2])) {
        frames.add(CallSite.inClass(fields[0], fields[1], Integer.parseInt(fields[2])));
      } else if (!frame.isBlank()) {
        throw new UnusableEvent(
            "the frame " + Printable.excerpt(frame) + " is not class@@file@@line");
      }
    }
    return Violation.of(parts[0], frames);
  }

  private CallSite site(String line, String className, String method, String index, String file) {
    return sites.computeIfAbsent(
        List.of(line, className, method, index, file),
        key ->
            CallSite.inClass(className, file, Integer.parseInt(line), Integer.parseInt(index))
                .inMethod(method)
                .inBytecodeOrder());
  }

  /** The value is not escaped, so only the fields to its right can be counted. */
  private static List<String> fromTheRight(String payload, int count) {
    Deque<String> fields = new ArrayDeque<>();
    int end = payload.length();
    while (fields.size() < count - 1) {
      int at = payload.lastIndexOf(SEPARATOR, end - SEPARATOR.length());
      if (at < 0) {
        break;
      }
      fields.push(payload.substring(at + SEPARATOR.length(), end));
      end = at;
    }
    fields.push(payload.substring(0, end));
    return List.copyOf(fields);
  }

  private static boolean isNumber(String text) {
    return NUMBER.matcher(text).matches();
  }
}
