package io.github.witnesskit.replay.c;

import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.SourceLine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The places and reasons that a built program reports by number. */
final class CTables {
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

  int place(Optional<SourceLine> line, Optional<Construct.Call> call) {
    if (line.isEmpty()) {
      return 0;
    }
    places.add(new Whereabouts(line, call));
    return places.size() - 1;
  }

  /** A number above 0 for a text. */
  int number(String text) {
    return numbers.computeIfAbsent(
        text,
        added -> {
          texts.add(added);
          return texts.size() - 1;
        });
  }

  /** A program can write over its report, so any number may come back. */
  String text(int number) {
    return number > 0 && number < texts.size()
        ? texts.get(number)
        : "the program has changed its report";
  }

  Whereabouts at(int place) {
    return places.get(place > 0 && place < places.size() ? place : 0);
  }

  /** An expression that notes why another run may differ. */
  String doubt(String reason) {
    return "__wk_doubt(" + number(reason) + ")";
  }

  static String describe(Optional<SourceLine> line) {
    return line.map(at -> " at " + at.file().name() + ":" + at.number()).orElse("");
  }
}
