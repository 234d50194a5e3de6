package io.github.witnesskit.resolve.c;

import static java.util.Comparator.comparingInt;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Property;
import io.github.witnesskit.Violation;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.source.SourceText;
import io.github.witnesskit.source.c.CFacts;
import io.github.witnesskit.source.c.read.CConstruct;
import io.github.witnesskit.source.c.read.Unit;
import io.github.witnesskit.task.Candidates;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the target at a reported place: a call of an error function, or else a full expression.
 * Only where there is none, as in {@code return;}, is it a statement, which Witch refuses.
 *
 * <p>A character is taken at its word. A line means all code that touches it and that {@link
 * Suspects} does not rule out.
 */
final class TargetFinder {
  private final CFacts program;
  private final SiteLines siteLines;
  private final Property property;

  TargetFinder(CFacts program, Property property) {
    this.program = program;
    this.property = property;
    siteLines = new SiteLines(program);
  }

  /**
   * The constructs that can be the target, in the order of the text.
   *
   * @throws InputException if the violation has no known place in the task
   */
  Candidates<Construct> find(Violation violation) throws InputException, SourceException {
    if (violation.frames().isEmpty()) {
      throw new InputException(Code.NO_TARGET, Place.NONE, "the place of the violation is unknown");
    }
    List<CallSite> frames = firstTwoInTask(violation.frames());
    if (frames.isEmpty()) {
      throw new InputException(
          Code.NO_TARGET, Place.NONE, "the violation lies outside the task's sources");
    }
    List<Candidates<Construct>> found = onEach(siteLines.required(frames.get(0)));
    Place reported = frames.get(0).place();
    if (found.isEmpty()) {
      throw new InputException(Code.NO_TARGET, reported, "no statement is at this place");
    }
    if (frames.size() == 2) {
      List<Candidates<Construct>> next = onEach(siteLines.existing(frames.get(1)));
      if (!next.isEmpty() && yields(first(found), first(next))) {
        found = next;
      }
    }
    for (Candidates<Construct> other : found) {
      if (!other.constructs().equals(found.get(0).constructs())) {
        throw new InputException(Code.NO_TARGET, reported, "several lines go by this number");
      }
    }
    return found.get(0);
  }

  private static Construct first(List<Candidates<Construct>> found) {
    return found.get(0).constructs().get(0);
  }

  private List<CallSite> firstTwoInTask(List<CallSite> frames) {
    List<CallSite> known = new ArrayList<>(2);
    for (CallSite frame : frames) {
      if (known.size() < 2 && program.knows(frame.place().file())) {
        known.add(frame);
      }
    }
    return known;
  }

  /**
   * Whether the next frame is the better target: it calls the {@code reach_error} that this one is
   * in, or it is the {@code return} that led to this closing brace.
   */
  private boolean yields(Construct target, Construct next) throws SourceException {
    Optional<String> function = target.scope().function();
    if (property.errorFunctions().contains(function.orElse(""))) {
      return next instanceof Construct.Call;
    }
    return isClosingBrace(target) && isReturn(next) && next.scope().function().equals(function);
  }

  private static boolean isClosingBrace(Construct target) throws SourceException {
    return target.file().text().content().charAt(target.startOffset()) == '}';
  }

  /** Whether it is a {@code return}, or the value of one. */
  static boolean isReturn(Construct target) {
    Construct whole = target instanceof Construct.FullExpression part ? part.statement() : target;
    return whole instanceof Construct.Statement statement && statement.form() == Form.RETURN;
  }

  /**
   * The candidates on each line of one frame that has any. If nothing there can violate the
   * property, the frame may be a caller's, as at {@code check(x);}, and all its code counts.
   */
  private List<Candidates<Construct>> onEach(List<SourceLine> lines) throws SourceException {
    List<Candidates<Construct>> suspected = new ArrayList<>(1);
    List<Candidates<Construct>> others = new ArrayList<>(1);
    for (SourceLine line : lines) {
      Unit unit = program.unit(line.file());
      List<Construct> code = codeAt(line, unit.outline());
      List<Construct> suspects = errorCalls(line, unit.outline());
      boolean pointsAtErrorCall = line.character().isPresent() && !suspects.isEmpty();
      boolean hasChoice = lines.size() > 1 || line.character().isEmpty();
      if (hasChoice && !pointsAtErrorCall) {
        Suspects rule = new Suspects(unit, line.file().text(), property);
        code.stream().filter(rule::mayViolate).forEach(suspects::add);
      }
      if (!suspects.isEmpty()) {
        suspects.sort(comparingInt(Construct::startOffset));
        suspected.add(new Candidates<>(line, suspects));
      } else if (!code.isEmpty()) {
        others.add(new Candidates<>(line, code));
      }
    }
    return suspected.isEmpty() ? others : suspected;
  }

  private List<Construct> errorCalls(SourceLine line, Outline outline) {
    List<Construct> found = new ArrayList<>();
    for (Construct.Call call : SiteLines.callsAt(line, outline)) {
      if (Suspects.isErrorCall(call, property)) {
        found.add(call);
      }
    }
    return found;
  }

  private List<Construct> codeAt(SourceLine line, Outline outline) throws SourceException {
    if (line.character().isPresent()) {
      int offset = line.character().get().offset();
      List<Construct> code = codeAt(offset, outline);
      if (code.isEmpty() && property.has(Property.Kind.VALID_MEMTRACK)) {
        return CConstruct.closingBraces(outline, line.number()).stream()
            .filter(brace -> brace.startOffset() == offset)
            .map(Construct.class::cast)
            .toList();
      }
      return code;
    }
    List<Construct> code = codeOn(line.number(), outline);
    if (!code.isEmpty()) {
      return code;
    }
    // The line may hold only the start or the end of a statement, such as "if (" or ");".
    SourceText text = line.file().text();
    for (int at = text.lineStart(line.number()); at < text.lineEnd(line.number()); at++) {
      if (text.content().charAt(at) > ' ') {
        return codeAt(at, outline);
      }
    }
    return List.of();
  }

  /** The full expressions that touch a line, and the statements there that run other code. */
  private static List<Construct> codeOn(int line, Outline outline) throws SourceException {
    Set<Construct> found = new LinkedHashSet<>();
    Set<Construct> withExpression = new HashSet<>();
    for (Construct.FullExpression expression : outline.fullExpressions().touching(line)) {
      if (!expression.statement().isInMacroArgument()) {
        found.add(expression);
        withExpression.add(expression.statement());
      }
    }
    for (Construct.Statement statement : outline.statements().startingOn(line)) {
      if (CConstruct.isIdle(statement) || statement.isInMacroArgument()) {
        continue;
      }
      if (hasArraySize(statement, outline)) {
        found.add(statement);
      } else if (!withExpression.contains(statement) && !governsOthers(statement, outline)) {
        found.add(narrowed(statement, outline));
      }
    }
    List<Construct> sorted = new ArrayList<>(found);
    sorted.sort(comparingInt(Construct::startOffset));
    return sorted;
  }

  /** As the {@code do} of a loop, where nothing runs. */
  private static boolean governsOthers(Construct.Statement statement, Outline outline) {
    return statement.form() == Form.OTHER
        && outline.statements().startingIn(statement.range()).size() > 1;
  }

  /** The full expression at a character, or else the innermost statement. */
  private static List<Construct> codeAt(int offset, Outline outline) throws SourceException {
    // A compiler puts all of ONCE(x++;) at the macro's name, and so does Witch.
    Construct.Statement statement =
        outline.statements().innermost(offset, each -> !each.isInMacroArgument()).orElse(null);
    if (statement == null || statement.form() == Form.BLOCK) {
      return List.of();
    }
    for (Construct.FullExpression expression : outline.fullExpressions().around(offset)) {
      if (expression.statement().equals(statement)) {
        return List.of(expression);
      }
    }
    return List.of(narrowed(statement, outline));
  }

  /** The {@code E} of {@code return E;}, {@code if (E)} or {@code int x = E;}, or the statement. */
  private static Construct narrowed(Construct.Statement statement, Outline outline)
      throws SourceException {
    if (isClosingBrace(statement)) {
      Optional<Construct.Statement> only = onlyWayTo(statement, outline);
      return only.isPresent() ? narrowed(only.get(), outline) : statement;
    }
    List<Construct.FullExpression> own = expressionsOf(statement, outline);
    return own.size() == 1 && !hasArraySize(statement, outline) ? own.get(0) : statement;
  }

  /** The last statement of main, if that is its only {@code return}. */
  private static Optional<Construct.Statement> onlyWayTo(
      Construct.Statement brace, Outline outline) {
    Construct.Function main = outline.functions().innermost(brace.startOffset()).orElse(null);
    if (main == null) {
      return Optional.empty();
    }
    long returns =
        outline.statements().startingIn(main.body()).stream()
            .filter(TargetFinder::isReturn)
            .count();
    return brace.previous().filter(last -> returns == 1 && isReturn(last));
  }

  private static List<Construct.FullExpression> expressionsOf(
      Construct.Statement statement, Outline outline) {
    return outline.fullExpressions().startingIn(statement.range()).stream()
        .filter(expression -> expression.statement().equals(statement))
        .toList();
  }

  /** Whether a declaration may compute a size, as {@code int a[n + 1];} does. */
  private static boolean hasArraySize(Construct.Statement statement, Outline outline)
      throws SourceException {
    if (statement.form() != Form.DECLARATION) {
      return false;
    }
    String text = statement.file().text().content();
    for (int at = statement.startOffset(); at < statement.endOffset(); at++) {
      if (text.charAt(at) == '[' && !isInInitialiser(at, statement, outline)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isInInitialiser(int offset, Construct declaration, Outline outline) {
    return outline
        .fullExpressions()
        .innermost(offset)
        .filter(expression -> expression.startOffset() > declaration.startOffset())
        .isPresent();
  }
}
