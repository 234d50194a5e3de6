package io.github.witnesskit.locate;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceText;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Finds the nondet call whose result an assumption on a variable really constrains, as in {@code
 * int x = nondet();} with {@code x == 5}.
 */
final class Assignments {
  private static final int LINES_ABOVE = 20;
  private static final int CHARS_BEFORE = 200;
  private static final String COMMENT = "//.*+|/\\*(?s:.*?)\\*/";
  private static final Pattern COMMENTS = Pattern.compile(COMMENT);
  private static final Pattern STATEMENT_END =
      Pattern.compile("\\)\\s*+;(?:\\s++|" + COMMENT + "){0,50}");
  private static final Pattern DECLARATION = Pattern.compile("\\w++(?:\\s++\\w++){1,9}\\s*+=\\s*+");
  private static final Pattern LOOP = Pattern.compile("(?:while|for|do)\\b");

  private final WitnessIndex index;
  private final SourceFile file;
  private final SourceText text;

  Assignments(WitnessIndex index, SourceFile file) throws InputException {
    this.index = index;
    this.file = file;
    text = file.text();
  }

  /** The calls that an assumption at a statement is about; none if it is about something else. */
  List<Locator.Call> of(Waypoint.Assumption assumption, String variable, Location at)
      throws InputException {
    if (assumption.after()) {
      return index.line(file, at.line()).assigning(variable);
    }
    Position statement = text.position(at.line(), at.column().orElse(0)).orElse(null);
    if (statement == null || assumption.action() != Action.FOLLOW) {
      return List.of();
    }
    Predicate<Locator.Call> assigns = call -> call.variable().filter(variable::equals).isPresent();
    // Before its declaration a variable has no value, so this can only mean the one that it gets.
    Optional<Locator.Call> declared =
        index
            .line(file, at.line())
            .nextCall(statement.offset())
            .filter(assigns)
            .filter(call -> spans(DECLARATION, statement.offset(), call.start().offset()));
    if (declared.isPresent()) {
      return List.of(declared.get());
    }
    for (int number = at.line(); number >= Math.max(at.line() - LINES_ABOVE, 1); number--) {
      Locator.Call call = index.line(file, number).previousCall(statement.offset()).orElse(null);
      if (call != null) {
        return assigns.test(call) && alwaysPrecedes(call, statement) ? List.of(call) : List.of();
      }
    }
    return List.of();
  }

  /** The call ends the statement before, which is no body of a branch, and no loop comes back. */
  private boolean alwaysPrecedes(Locator.Call call, Position statement) throws InputException {
    SourceLine line = index.line(file, call.start().line());
    Integer column = line.statements().lower(call.start().column());
    if (column == null
        || !spans(STATEMENT_END, line.closeOf(call), statement.offset())
        || LOOP.matcher(text.content())
            .region(statement.offset(), text.content().length())
            .lookingAt()) {
      return false;
    }
    int start = text.position(call.start().line(), column).orElseThrow().offset();
    String before =
        COMMENTS
            .matcher(text.content().substring(Math.max(start - CHARS_BEFORE, 0), start))
            .replaceAll("")
            .strip();
    return !before.endsWith(")") && !before.endsWith("else");
  }

  private boolean spans(Pattern pattern, int from, int to) {
    return from < to && pattern.matcher(text.content()).region(from, to).matches();
  }
}
