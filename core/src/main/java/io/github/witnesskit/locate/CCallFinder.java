package io.github.witnesskit.locate;

import io.github.witnesskit.InputException;
import io.github.witnesskit.source.CCall;
import io.github.witnesskit.source.CCall.Form;
import io.github.witnesskit.source.CLexer;
import io.github.witnesskit.source.CLexer.Kind;
import io.github.witnesskit.source.CLiveTokens;
import io.github.witnesskit.source.COutline;
import io.github.witnesskit.source.CSources.Spot;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds the calls that a place in a C source can mean. */
final class CCallFinder {
  static final Set<String> THREAD_STARTERS = Set.of("pthread_create", "thrd_create");
  private static final Set<String> KEYWORDS = Set.of("if", "for", "while", "switch", "return");

  private final Spot spot;
  private final SourceText text;
  private final COutline outline;

  CCallFinder(Spot spot) throws InputException {
    this.spot = spot;
    text = spot.file().source().text();
    outline = spot.file().outline();
  }

  /**
   * The nondet calls at the character.
   *
   * @param compiled whether a compiler gave the place, which is then the start of a name
   */
  List<CCall> nondetCallsAt(boolean compiled) {
    int at = spot.character().map(Position::offset).orElse(-1);
    // A compiler puts all that a macro expands to at its name, and so the calls in its arguments.
    int end = named(compiled).map(call -> call.end().offset()).orElse(at);
    return at < 0 ? List.of() : nondetCalls(at, end + 1);
  }

  /** For a character with no nondet call: a macro of another file, or the calls on the line. */
  List<CCall> nondetCallsNear(boolean compiled) {
    List<CCall> onLine = nondetCallsOnLine();
    return named(compiled)
        .filter(call -> onLine.isEmpty() || mayBeMacro(call.function()))
        .filter(call -> call.end().offset() > wordEnd(call) || mayBeMacro(call.function()))
        .map(List::of)
        .orElse(onLine);
  }

  List<CCall> nondetCallsOnLine() {
    return nondetCalls(text.lineStart(spot.line()), text.lineEnd(spot.line()));
  }

  /** The calls that can have started a thread: those of a known starter, or else the one there. */
  List<CCall> forks() {
    int at = spot.character().map(Position::offset).orElse(-1);
    Optional<CCall> named = at < 0 ? Optional.empty() : nameAt(at);
    int from = named.isPresent() ? at : text.lineStart(spot.line());
    int to = named.map(call -> call.end().offset()).orElse(text.lineEnd(spot.line()));
    List<CCall> starters = starters(from, to);
    if (starters.isEmpty() && at >= 0 && outline.unitAt(at) >= 0) {
      // The character is a later one of the call, or a macro's name.
      starters =
          starters(outline.unitAt(at), at + 1).stream()
              .filter(c -> c.end().offset() >= at)
              .toList();
    }
    if (starters.size() > 1 && at >= 0 && named.isEmpty()) {
      starters =
          starters.stream()
              .filter(c -> c.start().offset() <= at && at <= c.end().offset())
              .toList();
    }
    return starters.isEmpty() ? named.stream().toList() : starters;
  }

  private Optional<CCall> named(boolean compiled) {
    return compiled ? spot.character().flatMap(at -> nameAt(at.offset())) : Optional.empty();
  }

  private List<CCall> starters(int from, int to) {
    List<CCall> found = new ArrayList<>();
    CLexer lexer = new CLexer(text.content(), from, text.content().length());
    while (lexer.next() && lexer.start() < to) {
      if (THREAD_STARTERS.contains(lexer.text())) {
        nameAt(lexer.start()).ifPresent(found::add);
      }
    }
    return found;
  }

  private List<CCall> nondetCalls(int from, int to) {
    return outline.calls(from, to).stream().filter(CCall::isNondet).toList();
  }

  /**
   * The name that starts at an offset, with its arguments if it has any. Unless it starts a thread,
   * it is taken for a macro of another file.
   */
  private Optional<CCall> nameAt(int offset) {
    String content = text.content();
    CLexer lexer = new CLexer(content, offset, content.length());
    lexer.next();
    String name = lexer.text();
    if (lexer.kind() != Kind.WORD
        || lexer.start() != offset
        || (offset > 0 && CLexer.isWordPart(content.charAt(offset - 1)))
        || KEYWORDS.contains(name)
        || outline.unitAt(offset) < 0) {
      return Optional.empty();
    }
    int last = lexer.end() - 1;
    int depth = lexer.next() && lexer.symbol() == '(' ? 1 : 0;
    Form form = depth == 1 && THREAD_STARTERS.contains(name) ? Form.DIRECT : Form.HIDDEN;
    while (depth > 0 && CLiveTokens.next(lexer)) {
      depth += lexer.nesting();
      last = lexer.start();
    }
    return depth > 0
        ? Optional.empty()
        : Optional.of(
            new CCall(name, form, text.position(offset), text.position(last), Optional.empty()));
  }

  private static int wordEnd(CCall call) {
    return call.start().offset() + call.function().length();
  }

  private static boolean mayBeMacro(String name) {
    return name.chars().noneMatch(Character::isLowerCase);
  }
}
