package io.github.witnesskit.locate;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Location;
import io.github.witnesskit.Waypoint;
import io.github.witnesskit.Waypoint.Action;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceText;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Finds the nondet call whose result an assumption on a variable really constrains, as in {@code
 * int x = nondet();} with {@code x == 5}.
 */
final class Assignments {
  private static final int LINES_ABOVE = 20;
  private static final Pattern STATEMENT_END =
      Pattern.compile("\\)\\s*+;(?:\\s++|//.*+|/\\*(?s:.*?)\\*/){0,50}");

  private final Locator locator;
  private final CallMatcher matcher;

  Assignments(Locator locator, CallMatcher matcher) {
    this.locator = locator;
    this.matcher = matcher;
  }

  /** The calls, grouped as by {@link CallMatcher#callsAt}; none if it is about something else. */
  Collection<List<Locator.Call>> of(
      Waypoint.Assumption assumption, String variable, Location at, SourceFile file)
      throws InputException {
    if (assumption.after()) {
      return matcher.assigning(variable, file, at.line());
    }
    SourceText text = file.text();
    Position statement = text.position(at.line(), at.column().orElse(0)).orElse(null);
    if (statement == null || assumption.action() != Action.FOLLOW) {
      return List.of();
    }
    for (int line = at.line(); line >= Math.max(at.line() - LINES_ABOVE, 1); line--) {
      for (List<Locator.Call> calls : matcher.assigning(variable, file, line)) {
        for (Locator.Call call : calls) {
          if (isDeclaredAt(statement, call, variable, file)
              || runsJustBefore(statement, call, file)) {
            return List.of(List.of(call));
          }
        }
      }
    }
    return List.of();
  }

  /** Before its declaration a variable has no value, so this can only mean the one that it gets. */
  private boolean isDeclaredAt(
      Position statement, Locator.Call call, String variable, SourceFile file)
      throws InputException {
    String upToCall =
        statement.offset() < call.start().offset()
            ? file.text().content().substring(statement.offset(), call.start().offset())
            : "";
    return upToCall.matches("[\\w\\s]+\\s" + Pattern.quote(variable) + "\\s*=\\s*");
  }

  /** The call ends the statement before, and that one is no body of a branch or loop. */
  private boolean runsJustBefore(Position statement, Locator.Call call, SourceFile file)
      throws InputException {
    SourceText text = file.text();
    Location close = call.location();
    int end = text.position(close.line(), close.column().orElse(0)).orElse(statement).offset();
    if (end >= statement.offset()
        || !STATEMENT_END.matcher(text.content()).region(end, statement.offset()).matches()) {
      return false;
    }
    Optional<Position> own =
        locator.statementsOn(file, call.start().line()).stream()
            .flatMap(start -> text.position(start.line(), start.column().orElse(0)).stream())
            .filter(start -> start.offset() < call.start().offset())
            .reduce((earlier, later) -> later);
    String before =
        own.map(
                start ->
                    text.content().substring(Math.max(start.offset() - 200, 0), start.offset()))
            .orElse(")")
            .replaceAll("//.*|/\\*(?s:.*?)\\*/", "")
            .strip();
    return !before.endsWith(")") && !before.endsWith("else");
  }
}
