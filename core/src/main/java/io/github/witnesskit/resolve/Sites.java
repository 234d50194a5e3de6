package io.github.witnesskit.resolve;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic;
import io.github.witnesskit.InputException;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.source.Candidates;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Constructs;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceIndex;
import io.github.witnesskit.source.SourceLine;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Finds the constructs of a kind that a site means: any character of one, or its line. */
final class Sites {
  private final SourceIndex index;
  private final Diagnostics diagnostics;

  Sites(SourceIndex index, Diagnostics diagnostics) {
    this.index = index;
    this.diagnostics = diagnostics;
  }

  Candidates<Construct.Call> calls(CallSite site) throws InputException {
    return find(site, "call", Outline::calls, (call, outline, at) -> true);
  }

  Candidates<Construct.Statement> statements(CallSite site) throws InputException {
    return find(
        site,
        "statement",
        Outline::statements,
        (statement, outline, at) ->
            statement.form() != Construct.Statement.Form.BLOCK
                && (at.character().isPresent()
                    || Pointing.runsOn(statement, outline, at.number())));
  }

  /** The branches that can go this way. Any line of a switch will do, such as that of the case. */
  Candidates<Construct.Branch> branches(CallSite site, String way) throws InputException {
    boolean ofSwitch = !way.equals("true") && !way.equals("false");
    return find(
        site,
        ofSwitch ? "switch" : "branch that is true or false",
        Outline::branches,
        (branch, outline, at) ->
            branch.takes(way)
                && (at.character().isPresent()
                    ? isOwn(branch, outline, at, site)
                    : ofSwitch || Pointing.testsOn(branch, at.number())));
  }

  Candidates<Construct.Loop> loops(CallSite site) throws InputException {
    return find(
        site,
        "loop",
        Outline::loops,
        (loop, outline, at) ->
            at.character().isPresent()
                ? isOwn(loop, outline, at, site)
                : loop.anchor().line() == at.number() || testsOn(loop, outline, at.number()));
  }

  Candidates<Construct.Function> functions(CallSite site) throws InputException {
    return find(site, "function", Outline::functions, (function, outline, at) -> true);
  }

  /** Whether a construct that touches a site's line or character can be meant by it. */
  private interface Fit<T> {
    boolean test(T construct, Outline outline, SourceLine at);
  }

  private <T extends Construct> Candidates<T> find(
      CallSite site, String kind, Function<Outline, Constructs<T>> ofKind, Fit<T> fit)
      throws InputException {
    List<SourceLine> lines = index.lines(site, diagnostics);
    List<T> found = new ArrayList<>(1);
    for (SourceLine line : lines) {
      Outline outline;
      try {
        outline = index.outline(line.file());
      } catch (InputException e) {
        Diagnostic cause = e.diagnostic();
        if (cause.kind() == Code.UNREADABLE) {
          throw e;
        }
        diagnostics.warning(
            cause.kind(), cause.place(), cause.message() + ", so its waypoints have no columns");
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

  private static <T extends Construct> List<T> on(
      SourceLine line, Outline outline, Constructs<T> all, Fit<T> fit) throws InputException {
    Position character = line.character().orElse(null);
    if (character != null) {
      Optional<T> exact = all.at(line.number(), character.column());
      if (exact.isPresent() && fit.test(exact.get(), outline, line)) {
        return List.of(exact.get());
      }
      // White space before a construct is a way to name its line.
      if (!Character.isWhitespace(line.file().text().content().charAt(character.offset()))) {
        return innermost(all.around(character.offset()), outline, line, fit);
      }
    }
    SourceLine whole = new SourceLine(line.file(), line.number(), Optional.empty());
    List<T> anchored = new ArrayList<>(all.on(line.number()));
    anchored.removeIf(construct -> !fit.test(construct, outline, whole));
    if (!anchored.isEmpty()) {
      return anchored;
    }
    List<T> touching = new ArrayList<>(all.touching(line.number()));
    Collections.reverse(touching);
    return innermost(touching, outline, whole, fit);
  }

  private static <T> List<T> innermost(
      List<T> outwards, Outline outline, SourceLine at, Fit<T> fit) {
    for (T construct : outwards) {
      if (fit.test(construct, outline, at)) {
        return List.of(construct);
      }
    }
    return List.of();
  }

  /**
   * A compiler puts a branch that a macro makes at the macro's name, so its position in a nested
   * statement does not mean the construct around that.
   */
  private static boolean isOwn(Construct construct, Outline outline, SourceLine at, CallSite site) {
    if (!(site instanceof CallSite.InDebugInfo)) {
      return true;
    }
    return outline.statements().around(at.character().orElseThrow().offset()).stream()
        .filter(statement -> statement.form() != Construct.Statement.Form.BLOCK)
        .findFirst()
        .map(statement -> statement.range().contains(construct.anchor().offset()))
        .orElse(true);
  }

  private static boolean testsOn(Construct.Loop loop, Outline outline, int line) {
    return outline.branches().touching(line).stream()
        .anyMatch(
            branch ->
                branch.range().start().offset() == loop.range().start().offset()
                    && Pointing.testsOn(branch, line));
  }
}
