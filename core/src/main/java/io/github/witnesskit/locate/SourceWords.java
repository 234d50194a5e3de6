package io.github.witnesskit.locate;

import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceText;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads what stands at a position, for the waypoints that no index covers. Both languages. */
public final class SourceWords {
  private static final Pattern BRANCH = Pattern.compile("\\b(?:if|while|for|do|switch)\\b|\\?");
  private static final Pattern CALL = Pattern.compile("[\\w$]++(?=\\s*+\\()");
  private static final Set<String> NOT_CALLED =
      Set.of("if", "while", "for", "switch", "return", "sizeof");

  /** How far back the start of a call is looked for. */
  private static final int REACH = 10_000;

  /** A call by its function's name, its first character and its {@code )}. */
  public record AnyCall(String callee, Position start, Position close) {}

  private SourceWords() {}

  /** The branching keywords and question marks on an existing line. */
  public static List<Position> branchesOn(SourceText text, int line) {
    return onLine(BRANCH, text, line).map(found -> text.position(found.start())).toList();
  }

  /** The call of any function that a character closes. */
  public static Optional<AnyCall> callClosedAt(SourceText text, Position close) {
    String content = text.content();
    int depth = 0;
    int at = close.offset();
    if (content.charAt(at) != ')') {
      return Optional.empty();
    }
    for (int stop = Math.max(at - REACH, 0); at >= stop; at--) {
      char c = content.charAt(at);
      if (c == '"' || c == '\'') {
        do {
          at = content.lastIndexOf(c, at - 1);
        } while (at > 0 && content.charAt(at - 1) == '\\');
      } else if (c == ')') {
        depth++;
      } else if (c == '(' && --depth == 0) {
        return calleeBefore(text, at, close);
      }
    }
    return Optional.empty();
  }

  /** The calls of any function that close on an existing line. */
  public static List<AnyCall> callsClosedOn(SourceText text, int line) {
    return IntStream.range(text.lineStart(line), text.lineEnd(line))
        .filter(at -> text.content().charAt(at) == ')')
        .mapToObj(at -> callClosedAt(text, text.position(at)))
        .flatMap(Optional::stream)
        .toList();
  }

  /** Whether the name of a called function starts at a character. */
  public static boolean startsCall(SourceText text, Position at, String callee) {
    Matcher call = CALL.matcher(text.content()).region(at.offset(), text.content().length());
    return call.lookingAt() && call.group().equals(callee);
  }

  private static Optional<AnyCall> calleeBefore(SourceText text, int open, Position close) {
    String content = text.content();
    int end = open;
    while (end > 0 && Character.isWhitespace(content.charAt(end - 1))) {
      end--;
    }
    int start = end;
    while (start > 0 && Character.isJavaIdentifierPart(content.charAt(start - 1))) {
      start--;
    }
    String callee = content.substring(start, end);
    return callee.isEmpty() || NOT_CALLED.contains(callee)
        ? Optional.empty()
        : Optional.of(new AnyCall(callee, text.position(start), close));
  }

  private static Stream<MatchResult> onLine(Pattern pattern, SourceText text, int line) {
    return pattern
        .matcher(text.content())
        .region(text.lineStart(line), text.lineEnd(line))
        .results();
  }
}
