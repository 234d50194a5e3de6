package io.github.witnesskit.resolve.java;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Violation;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.Constructs;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.source.java.JavaFacts;
import io.github.witnesskit.source.java.outline.JvmMethod;
import io.github.witnesskit.source.java.syntax.JavaFile;
import io.github.witnesskit.source.java.throwing.Frame;
import io.github.witnesskit.source.java.throwing.Handlers;
import io.github.witnesskit.source.java.throwing.Suspect;
import io.github.witnesskit.source.java.throwing.Throwing;
import io.github.witnesskit.task.Candidates;
import io.github.witnesskit.text.Printable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds where a violation's throwable is thrown. */
public final class Targets {
  private final JavaFacts program;
  private final SiteLines sites;
  private final List<CallSite> frames;

  /** The throwable's binary name, or "" if that is unknown. */
  private final String thrown;

  private final List<String> skipped;
  private final Diagnostics diagnostics;

  public Targets(
      JavaFacts program,
      SiteLines sites,
      Violation violation,
      List<String> skipped,
      Diagnostics diagnostics) {
    this.program = program;
    this.sites = sites;
    this.skipped = skipped;
    this.diagnostics = diagnostics;
    frames = violation.frames();
    thrown = violation.throwable().isEmpty() ? "" : violation.throwable().get(0);
  }

  /**
   * The statements or full expressions that can be the violation's target.
   *
   * @throws InputException if it has no known place in the task
   */
  public Candidates<Construct> find() throws InputException, SourceException {
    return from(0);
  }

  /** The targets in the first frame from an index on that has source in the task. */
  private Candidates<Construct> from(int first) throws InputException, SourceException {
    for (int i = first; i < frames.size(); i++) {
      CallSite frame = frames.get(i);
      if (!sites.isInTask(frame, skipped)) {
        continue;
      }
      JavaFile file = sites.fileOf(frame, diagnostics);
      SourceLine line = SiteLines.lineOf(file, frame);
      if (!sites.parses(file, diagnostics)) {
        return new Candidates<>(line, List.of());
      }
      Outline outline = program.contents(file).outline();
      Construct exact = atColumn(line, outline);
      if (exact != null) {
        return new Candidates<>(line, List.of(placeOf(exact, outline)));
      }
      CallSite callee = i == 0 ? null : frames.get(i - 1);
      Optional<List<Suspect>> suspects =
          new FrameSuspects(program, file, frame).narrow(thrown, callee);
      if (suspects.isPresent()) {
        Candidates<Construct> targets = thrownFrom(suspects.get(), i, line);
        requireNoKeeper(targets, i);
        return targets;
      }
    }
    throw new InputException(
        Code.NO_TARGET,
        Place.NONE,
        frames.isEmpty()
            ? "the place of the violation is unknown"
            : "no frame of the violation lies in the task's sources");
  }

  /** The innermost statement at a column, or its full expression there if that starts below it. */
  private static @Nullable Construct atColumn(SourceLine line, Outline outline)
      throws InputException, SourceException {
    int offset = line.character().map(Position::offset).orElse(-1);
    if (offset < 0) {
      return null;
    }
    Construct.Statement innermost = outline.statements().innermost(offset).orElse(null);
    boolean isBetweenStatements = innermost == null || innermost.form() == Form.BLOCK;
    if (isBetweenStatements
        && Character.isWhitespace(line.file().text().content().charAt(offset))) {
      return null;
    }
    Construct.Statement statement =
        outline.statements().innermost(offset, each -> each.form() != Form.BLOCK).orElse(null);
    if (statement == null) {
      return null;
    }
    Construct.FullExpression part = outline.fullExpressions().innermost(offset).orElse(null);
    if (part == null || !part.statement().equals(statement)) {
      return statement;
    }
    if (part.range().start().line() == statement.range().start().line()) {
      return statement;
    }
    // Any other character of an assert or a throw stands for what that statement does itself.
    if (statement.form().throwsItself() && part.range().start().offset() != offset) {
      return statement;
    }
    return part;
  }

  /**
   * Where a witness puts what a statement does itself. For a {@code throw} or an {@code assert}
   * whose operand starts on a later line, that is the operand, as JLiSA-Wit takes no other line.
   * Each route to a target ends here, so that one run gives one witness.
   */
  public static Construct placeOf(Construct target, Outline outline) {
    if (!(target instanceof Construct.Statement statement) || !statement.form().throwsItself()) {
      return target;
    }
    Construct operand = outline.fullExpressions().firstFrom(statement.startOffset()).orElseThrow();
    boolean startsBelow = operand.range().start().line() > statement.range().start().line();
    return startsBelow ? operand : statement;
  }

  /**
   * The innermost frame of a stack trace is that of the {@code new}, and not of the {@code throw}.
   */
  private Candidates<Construct> thrownFrom(List<Suspect> suspects, int frame, SourceLine line)
      throws InputException, SourceException {
    List<Suspect.Creation> creations = new ArrayList<>();
    if (mayCreate(frame)) {
      suspects.forEach(suspect -> creations.addAll(suspect.creationsOf(thrown)));
    }
    if (creations.isEmpty()) {
      if (frame == 0 && mayCreateUnseen(suspects)) {
        throw unknownThrow(line);
      }
      return new Candidates<>(line, inTextOrder(suspects.stream().map(Suspect::target).toList()));
    }
    List<Construct> targets = new ArrayList<>();
    for (Suspect.Creation creation : creations) {
      targets.addAll(throwersOf(creation, frame, line));
    }
    for (Suspect suspect : suspects) {
      if (program.throwing().hazardsOf(suspect).mayRaise(thrown) || suspect.rethrows()) {
        targets.add(suspect.target());
      }
    }
    List<Construct> sorted = inTextOrder(targets);
    if (sorted.isEmpty() || !Constructs.shareLine(sorted)) {
      throw unknownThrow(line);
    }
    return new Candidates<>(line, sorted);
  }

  private List<Construct> inTextOrder(List<Construct> targets) throws SourceException {
    Set<Construct> places = new LinkedHashSet<>();
    for (Construct target : targets) {
      places.add(placeOf(target, program.outline(target.file())));
    }
    List<Construct> sorted = new ArrayList<>(places);
    sorted.sort(Comparator.comparingInt(target -> target.range().start().offset()));
    return sorted;
  }

  /**
   * After {@code catch (Exception e) { kept = e; }}, the violation may be a later {@code throw
   * kept;}, of which the stack trace shows nothing.
   *
   * @param first the index of the frame that led to these targets
   */
  private void requireNoKeeper(Candidates<Construct> targets, int first) throws InputException {
    // A failed assert is the violation, whoever throws its error again.
    boolean isAssertion =
        thrown.equals(AssertionError.class.getName())
            && targets.constructs().stream().allMatch(Targets::isInAssert);
    if (thrown.isEmpty() || isAssertion) {
      return;
    }
    Handlers handlers = program.throwing().handlersOf(thrown);
    if (mayBeKeptOnStack(handlers, first) || mayBeKeptElsewhere(handlers, targets)) {
      throw new InputException(
          Code.NO_TARGET,
          Place.of(targets.line().file().name(), targets.line().number()),
          "the "
              + Printable.excerpt(thrown)
              + " comes from here, but a handler may keep it for a later throw");
    }
  }

  private static boolean isInAssert(Construct target) {
    return statementOf(target).form() == Form.ASSERT;
  }

  private static Construct.Statement statementOf(Construct target) {
    if (target instanceof Construct.FullExpression part) {
      return part.statement();
    }
    return (Construct.Statement) target;
  }

  private boolean mayBeKeptOnStack(Handlers handlers, int first) {
    List<Frame> stack = new ArrayList<>();
    int outermostInTask = 0;
    for (CallSite frame : frames.subList(first, frames.size())) {
      if (sites.isInTask(frame, List.of())) {
        outermostInTask = stack.size();
        if (handlers.mayKeepAt(sites.filesOf(frame).get(0), frame.line())) {
          return true;
        }
      }
      stack.add(frameOf(frame));
    }
    return handlers.jdkMayKeep(stack, outermostInTask);
  }

  /** In {@code fail(new E());}, the {@code throw} is in a method that is not on the stack. */
  private boolean mayBeKeptElsewhere(Handlers handlers, Candidates<Construct> targets) {
    SourceLine line = targets.line();
    for (Construct target : targets.constructs()) {
      Construct whole = statementOf(target);
      boolean isOnFramesLine =
          whole.file().equals(line.file())
              && whole.range().start().line() <= line.number()
              && line.number() <= whole.range().end().line();
      if (!isOnFramesLine) {
        return handlers.mayKeepAnywhere();
      }
    }
    return false;
  }

  /** Whether no frame comes before this one, other than those of the throwable's constructors. */
  private boolean mayCreate(int frame) {
    if (thrown.isEmpty()) {
      return false;
    }
    if (frame == 0) {
      return true;
    }
    return frames.get(frame - 1) instanceof CallSite.InClass callee
        && callee.className().equals(thrown);
  }

  /**
   * Whether a call outside a {@code throw} may have run a reference to the throwable's {@code new}.
   */
  private boolean mayCreateUnseen(List<Suspect> suspects) {
    boolean calls =
        suspects.stream().anyMatch(s -> !s.statement().form().throwsItself() && s.hasMethodCall());
    if (thrown.isEmpty() || !calls) {
      return false;
    }
    String name = JvmMethod.dotted(thrown);
    String simpleName = name.substring(name.lastIndexOf('.') + 1);
    return program.files().references().contains(simpleName + "::new");
  }

  private List<Construct> throwersOf(Suspect.Creation creation, int frame, SourceLine line)
      throws InputException, SourceException {
    List<Frame> stack = frames.stream().map(this::frameOf).toList();
    Throwing.Throwers throwers =
        program.throwing().throwersOf(creation, stack, frame).orElseThrow(() -> unknownThrow(line));
    List<Construct> targets = new ArrayList<>(throwers.statements());
    if (throwers.frameInJdk().isPresent()) {
      targets.addAll(from(throwers.frameInJdk().getAsInt()).constructs());
    }
    return targets;
  }

  private Frame frameOf(CallSite site) {
    Predicate<SourceFile> mayBeIn =
        file -> sites.filesOf(site).contains(program.files().file(file));
    if (site instanceof CallSite.InClass in) {
      return new Frame(in.className(), SiteMethods.nameIn(in), in.line(), mayBeIn);
    }
    return new Frame("", "", site.line(), mayBeIn);
  }

  private InputException unknownThrow(SourceLine line) {
    return new InputException(
        Code.NO_TARGET,
        Place.of(line.file().name(), line.number()),
        "the "
            + Printable.excerpt(thrown)
            + " is created here, and the source does not tell which statement throws it");
  }
}
