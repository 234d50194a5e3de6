package io.github.witnesskit.replay.c.runtime;

import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.SourceLine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The places and reasons that a built program reports by number. */
public final class Tables {
  /**
   * Where something is evaluated or called.
   *
   * @param call present for a nondet call that the index shows
   */
  record Whereabouts(Optional<SourceLine> line, Optional<Construct.Call> call) {}

  /** The first is no place. */
  final List<Whereabouts> places =
      new ArrayList<>(List.of(new Whereabouts(Optional.empty(), Optional.empty())));

  private final List<String> texts = new ArrayList<>(List.of(""));
  private final Map<String, Integer> numbers = new HashMap<>();

  /** A new number for a place, or 0 if it is not in the task. */
  public int place(Optional<SourceLine> line, Optional<Construct.Call> call) {
    if (line.isEmpty()) {
      return 0;
    }
    places.add(new Whereabouts(line, call));
    return places.size() - 1;
  }

  /** A number above 0 for a text. */
  public int number(String text) {
    return numbers.computeIfAbsent(
        text,
        added -> {
          texts.add(added);
          return texts.size() - 1;
        });
  }

  /** A program can write over its report, so any number may come back. */
  String text(int number) {
    if (number <= 0 || number >= texts.size()) {
      return "the program has changed its report";
    }
    return texts.get(number);
  }

  Whereabouts at(int place) {
    if (place < 0 || place >= places.size()) {
      return places.get(0);
    }
    return places.get(place);
  }

  /** A truth value as the runtime takes it. */
  public static int flag(boolean value) {
    return value ? 1 : 0;
  }

  /** Such as " at a.c:7", or nothing. */
  public static String describe(Optional<SourceLine> line) {
    return line.map(at -> " at " + at.file().name() + ":" + at.number()).orElse("");
  }
}
