package io.github.witnesskit.replay.search;

import io.github.witnesskit.Value;
import io.github.witnesskit.replay.run.Feedback;
import io.github.witnesskit.replay.run.Input;
import io.github.witnesskit.replay.run.Tape;
import java.util.ArrayList;
import java.util.List;

/**
 * One number in a run's inputs that can be turned.
 *
 * @param call which of the open calls
 * @param position for a character, its index
 */
record Knob(int call, Part part, int position) {
  private static final int LONGEST_TEXT = 4_096;
  private static final int MOST_CHARACTERS = 24;
  private static final String PADDING = "a";

  /** What of the call's value it is. */
  enum Part {
    NUMBER,
    /** The number that a String such as "42" spells. */
    SPELLED,
    LENGTH,
    CHARACTER
  }

  /** Those of one call. */
  static List<Knob> of(Attempt run, int call) {
    if (run.type(call) != Value.Type.STRING) {
      return List.of(new Knob(call, Part.NUMBER, 0));
    }
    String text = textOf(run, call);
    List<Knob> knobs = new ArrayList<>();
    knobs.add(new Knob(call, Part.LENGTH, 0));
    if (Long.toString(run.inputs.get(call).bits()).equals(text)) {
      knobs.add(new Knob(call, Part.SPELLED, 0));
    }
    for (int i = 0; i < Math.min(text.length(), MOST_CHARACTERS); i++) {
      knobs.add(new Knob(call, Part.CHARACTER, i));
    }
    return knobs;
  }

  /** Whether a run has this knob, which comes from another run. */
  boolean isIn(Attempt run) {
    return call < run.size() && (run.type(call) == Value.Type.STRING) == (part != Part.NUMBER);
  }

  /** A character beyond the end is -1, as in {@link Feedback}. */
  Value read(Attempt run) {
    return switch (part) {
      case NUMBER -> run.values.get(call);
      case SPELLED -> Value.of(run.inputs.get(call).bits());
      case LENGTH -> Value.of(textOf(run, call).length());
      case CHARACTER -> {
        String text = textOf(run, call);
        yield Value.of(position < text.length() ? (int) text.charAt(position) : -1);
      }
    };
  }

  /** The run's inputs, with this knob at another number. */
  Tape turned(Attempt run, Value number) {
    Value value =
        switch (part) {
          case NUMBER -> number;
          case SPELLED -> Numbers.cast(Value.Type.STRING, number);
          case LENGTH -> Value.of(resized(textOf(run, call), number.bits()));
          case CHARACTER -> Value.of(withCharacter(textOf(run, call), number.bits()));
        };
    return run.with(call, Input.of(value));
  }

  private String withCharacter(String text, long character) {
    if (character < 0) {
      return resized(text, position);
    }
    if (position >= LONGEST_TEXT) {
      return text;
    }
    StringBuilder changed = new StringBuilder(resized(text, Math.max(text.length(), position + 1)));
    changed.setCharAt(position, (char) character);
    return changed.toString();
  }

  static String resized(String text, long wanted) {
    int length = (int) Math.max(0, Math.min(wanted, Math.max(LONGEST_TEXT, text.length())));
    if (length <= text.length()) {
      return text.substring(0, length);
    }
    return text + PADDING.repeat(length - text.length());
  }

  private static String textOf(Attempt run, int call) {
    return run.values.get(call).text().orElse("");
  }
}
