package io.github.witnesskit.resolve;

import static java.util.Comparator.comparingInt;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.InputException;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.resolve.c.SiteLines;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Constructs;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.Scope;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.task.Candidates;
import io.github.witnesskit.task.TaskIndex;
import io.github.witnesskit.task.TaskSources;
import io.github.witnesskit.task.TypedValues;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Finds the constructs of a kind that a site means: any character of one, or its line. */
final class Sites {

  private final TaskIndex index;
  private final Diagnostics diagnostics;

  /** A long run passes the same few sites. */
  private final Map<Map.Entry<String, CallSite>, Candidates<?>> known = new HashMap<>();

  Sites(TaskIndex index, Diagnostics diagnostics) {
    this.index = index;
    this.diagnostics = diagnostics;
  }

  Candidates<Construct.Call> calls(CallSite site) throws InputException {
    return find(
        site, "call", Outline::calls, (call, outline, at) -> SiteLines.fitsCallee(call, site));
  }

  /** The statements before which something can be said to hold. */
  Candidates<Construct.Statement> statements(CallSite site) throws InputException {
    return find(
        site,
        "statement",
        Outline::statements,
        (statement, outline, at) -> !statement.isClause() && isMeant(statement, outline, at));
  }

  /** Also the {@code int i = 0} of {@code for (int i = 0; ...)}, where a ghost can get a value. */
  Candidates<Construct.Statement> statementsOrClauses(CallSite site) throws InputException {
    return find(site, "statement or declaration", Outline::statements, Sites::isMeant);
  }

  private static boolean isMeant(Construct.Statement statement, Outline outline, SourceLine at) {
    if (statement.form() == Construct.Statement.Form.BLOCK) {
      return isBlockMeant(statement, outline, at);
    }
    if (!isInHead(statement, outline, at)) {
      return false;
    }
    return at.character().isPresent() || Pointing.runsOn(statement, outline, at.number());
  }

  /**
   * A block is meant by its opening brace, and by a line such as <code>} else {</code> on which no
   * other statement runs.
   */
  private static boolean isBlockMeant(Construct.Statement block, Outline outline, SourceLine at) {
    if (at.character().isPresent()) {
      return at.character().get().offset() == block.startOffset();
    }
    return block.anchor().line() == at.number()
        && Pointing.statementsRunning(outline, at.number()).isEmpty();
  }

  /** The branches that can go this way. Any line of a switch will do, such as that of the case. */
  Candidates<Construct.Branch> branches(CallSite site, String way) throws InputException {
    if (way.equals("true") || way.equals("false")) {
      return find(
          site,
          "branch that is true or false",
          Outline::branches,
          (branch, outline, at) ->
              TypedValues.canTake(branch, way) && isTestedAt(branch, outline, at, site));
    }
    return find(
        site,
        "switch",
        Outline::branches,
        (branch, outline, at) ->
            TypedValues.canTake(branch, way) && isOwn(branch, outline, at, site));
  }

  /** The lines of a branch are those of its keywords and its condition. */
  private static boolean isNamedBy(int line, Construct.Branch branch) {
    return branch.anchor().line() == line || Pointing.testsOn(branch, line);
  }

  private static boolean isTestedAt(
      Construct.Branch branch, Outline outline, SourceLine at, CallSite site) {
    if (at.character().isEmpty()) {
      return isNamedBy(at.number(), branch);
    }
    return isOwn(branch, outline, at, site);
  }

  /**
   * A loop's lines are those of its keyword and its condition: {@code do} and {@code while (n)}.
   */
  Candidates<Construct.Loop> loops(CallSite site) throws InputException {
    return find(
        site,
        "loop",
        Outline::loops,
        (loop, outline, at) -> {
          if (at.character().isEmpty()) {
            return loop.anchor().line() == at.number() || testsOn(loop, outline, at.number());
          }
          return isOwn(loop, outline, at, site);
        });
  }

  Candidates<Construct.Function> functions(CallSite site) throws InputException {
    return find(site, "function", Outline::functions, (function, outline, at) -> true);
  }

  /** Whether a construct that touches a site's line or character can be meant by it. */
  private interface Fit<T> {
    boolean test(T construct, Outline outline, SourceLine at);
  }

  @SuppressWarnings("unchecked") // Each kind has one type of construct.
  private <T extends Construct> Candidates<T> find(
      CallSite site, String kind, Function<Outline, Constructs<T>> ofKind, Fit<T> fit)
      throws InputException {
    Candidates<T> found = (Candidates<T>) known.get(Map.entry(kind, site));
    if (found == null) {
      found = search(site, kind, ofKind, fit);
      known.put(Map.entry(kind, site), found);
    }
    return found;
  }

  private <T extends Construct> Candidates<T> search(
      CallSite site, String kind, Function<Outline, Constructs<T>> ofKind, Fit<T> fit)
      throws InputException {
    List<SourceLine> lines = index.lines(site, diagnostics);
    List<T> found = new ArrayList<>(1);
    for (SourceLine line : lines) {
      Outline outline;
      try {
        outline = index.outline(line.file());
      } catch (InputException e) {
        diagnostics.unparsed(e);
        return new Candidates<>(line, List.of());
      }
      found.addAll(on(line, outline, ofKind.apply(outline), fit));
    }
    if (found.isEmpty()) {
      throw new InputException(
          Code.UNLOCATED, site.place(), "no " + kind + " is here (is this the verified source?)");
    }
    return new Candidates<>(lines.get(0), found);
  }

  /**
   * For a character, the construct that is anchored there, or else the innermost around it. For a
   * line, all that begin on it, or else the innermost that spans it.
   */
  private static <T extends Construct> List<T> on(
      SourceLine line, Outline outline, Constructs<T> all, Fit<T> fit) throws InputException {
    Position character = line.character().orElse(null);
    if (character != null) {
      Optional<T> exact = all.at(line.number(), character.column());
      if (exact.isPresent() && fit.test(exact.get(), outline, line)) {
        return List.of(exact.get());
      }

      if (!isIndentation(line, character)) {
        return around(character, all, outline, line, fit);
      }
    }
    SourceLine whole = new SourceLine(line.file(), line.number(), Optional.empty());
    List<T> starting = new ArrayList<>(all.withHeadOn(line.number()));
    starting.removeIf(construct -> !startsOrIsAnchoredOn(construct, line.number()));
    starting.removeIf(construct -> !fit.test(construct, outline, whole));
    if (!starting.isEmpty()) {
      starting.sort(comparingInt(construct -> construct.anchor().offset()));
      return starting;
    }
    int lineStart = TaskSources.textOf(line.file()).lineStart(line.number());
    return innermost(lineStart, all, outline, whole, fit);
  }

  /** In {@code if (c ? a : b)}, the {@code c} starts two conditions, and so means both branches. */
  private static <T extends Construct> List<T> around(
      Position character, Constructs<T> all, Outline outline, SourceLine line, Fit<T> fit) {
    List<T> tested = new ArrayList<>(0);
    for (T construct : all.withHeadAround(character.offset())) {
      if (startsCondition(character, construct) && fit.test(construct, outline, line)) {
        tested.add(construct);
      }
    }
    if (tested.size() < 2) {
      return innermost(character.offset(), all, outline, line, fit);
    }
    tested.sort(comparingInt(Construct::anchorOffset));
    return tested;
  }

  private static boolean startsCondition(Position character, Construct construct) {
    if (!(construct instanceof Construct.Branch branch) || branch.condition().isEmpty()) {
      return false;
    }
    return branch.condition().get().start().offset() == character.offset();
  }

  /** A compiler names a call's first line, and a branch by any line of its condition. */
  private static boolean startsOrIsAnchoredOn(Construct construct, int line) {
    if (construct instanceof Construct.Branch branch) {
      return isNamedBy(line, branch);
    }
    return construct.anchor().line() == line || construct.range().start().line() == line;
  }

  /** The white space before a line's code is a way to name the line. */
  private static boolean isIndentation(SourceLine line, Position character) throws InputException {
    SourceText text = TaskSources.textOf(line.file());
    for (int at = character.offset(); at >= text.lineStart(line.number()); at--) {
      if (!Character.isWhitespace(text.content().charAt(at))) {
        return false;
      }
    }
    return true;
  }

  /** In {@code if (a) { b(); }}, the last brace is past the head, and no moment before the if. */
  private static boolean isInHead(Construct.Statement statement, Outline outline, SourceLine at) {
    if (statement.form() != Construct.Statement.Form.OTHER) {
      return true;
    }
    Construct.Statement nested =
        outline.statements().firstFrom(statement.anchor().offset() + 1).orElse(null);
    if (nested == null) {
      return true;
    }
    int offset = at.character().map(Position::offset).orElse(-1);
    return at.number() <= nested.anchor().line() && offset < nested.anchor().offset();
  }

  private static <T extends Construct> List<T> innermost(
      int offset, Constructs<T> all, Outline outline, SourceLine at, Fit<T> fit) {
    return all.innermost(offset, construct -> fit.test(construct, outline, at)).stream().toList();
  }

  /**
   * Whether a site in a branch or loop can mean it. In {@code while (n) CHECK(x);} a compiler puts
   * the branch that the macro makes at {@code CHECK}, so that position does not mean the loop.
   */
  private static boolean isOwn(Construct construct, Outline outline, SourceLine at, CallSite site) {
    if (at.character().isEmpty()) {
      return true;
    }
    int offset = at.character().get().offset();
    boolean fromCompiler = site instanceof CallSite.InDebugInfo;
    if (!fromCompiler && !mayBeInMacro(construct, outline, offset)) {
      return true;
    }
    return outline
        .statements()
        .innermost(offset, statement -> statement.form() != Construct.Statement.Form.BLOCK)
        .map(statement -> statement.range().contains(construct.anchor().offset()))
        .orElse(true);
  }

  private static boolean mayBeInMacro(Construct construct, Outline outline, int offset) {
    boolean inJava = construct.scope().className().isPresent();
    if (inJava) {
      return false;
    }
    return outline
        .calls()
        .innermost(offset)
        .flatMap(call -> call.callee().map(call.scope()::meaningOf))
        .filter(Scope.Meaning::mayBeMacro)
        .isPresent();
  }

  private static boolean testsOn(Construct.Loop loop, Outline outline, int line) {
    return outline.branches().withHeadOn(line).stream()
        .anyMatch(
            branch ->
                branch.range().start().offset() == loop.range().start().offset()
                    && Pointing.testsOn(branch, line));
  }
}
