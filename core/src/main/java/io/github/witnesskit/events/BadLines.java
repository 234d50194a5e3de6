package io.github.witnesskit.events;

import io.github.witnesskit.events.EventLine.Field;
import io.github.witnesskit.events.EventParser.Line;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells what a line that cannot be used may have been. */
final class BadLines {
  private static final Pattern STARTS_LIKE_EVENT = Pattern.compile("\\{\\s*+(\"|$)");

  private static final Pattern LOCATION =
      Pattern.compile("\"location\"\\s*+:\\s*+\\{\\s*+\"(class_name|file_name)\"");

  private BadLines() {}

  static boolean mayBeWaypoint(Line line, int version) {
    EventLine event = line.event;
    String word = event.word(Field.KIND);
    EventKind kind = EventKind.named(word);
    if (kind != null && kind.isWaypoint() && kind.version <= version) {
      return true;
    }
    if (line.problem == null) {
      // A mistyped kind leaves the other fields as they were.
      return version < 2
          ? event.get(Field.VALUE) != null && event.nested().isPresent()
          : kind == null && (event.nested().isPresent() || event.get(Field.CONSTRAINT) != null);
    }
    if (Stream.of(EventKind.values())
        .anyMatch(any -> any.isWaypoint() && any.version <= version && quotes(line, any.word))) {
      return true;
    }
    boolean startsLikeEvent = STARTS_LIKE_EVENT.matcher(line.text).lookingAt();
    if (version >= 2) {
      return quotes(line, "location")
          || (kind == null && (startsLikeEvent || quotes(line, Field.LINE.key())));
    }
    // A line that broke before its kind is a value's unless it begins with a field that none has.
    return word.isEmpty()
        && ((startsLikeEvent && !event.beginsUnlikeValue())
            || (line.text.endsWith("}")
                && (line.text.contains("\"call_index\"") || LOCATION.matcher(line.text).find())));
  }

  /** In a proof, only a tool's other output, and objects that claim nothing, cost no error. */
  static boolean mayBeOfProof(Line line) {
    String word = line.event.word(Field.KIND);
    if (ProofKind.named(word) != null || EventKind.named(word) != null) {
      return true;
    }
    if (line.problem != null && STARTS_LIKE_EVENT.matcher(line.text).lookingAt()) {
      return true;
    }
    return Stream.of("location", "line", "constraint", "variable", "initial", "definition")
        .anyMatch(key -> quotes(line, key));
  }

  /** Whether a line of a proof may have declared or updated a ghost. */
  static boolean mayBeOfGhost(Line line) {
    ProofKind kind = ProofKind.named(line.event.word(Field.KIND));
    // A line that was cut off may have run into the next one.
    return kind == null
        || kind.isOfGhost()
        || quotes(line, ProofKind.GHOST_UPDATE.word)
        || quotes(line, ProofKind.GHOST_VARIABLE.word);
  }

  static boolean mayBeHeader(Line line) {
    return quotes(line, EventKind.HEADER.word) || "2".equals(line.event.get(Field.VERSION));
  }

  private static boolean quotes(Line line, String word) {
    return line.text.contains("\"" + word + "\"") || line.text.contains("'" + word + "'");
  }
}
