package io.github.witnesskit.source.java;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.stmt.ThrowStmt;
import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Violation;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.source.Candidates;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Construct.Statement.Form;
import io.github.witnesskit.source.Constructs;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.Position;
import io.github.witnesskit.source.SourceLine;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds where a violation's throwable is thrown. */
final class JavaTargets {
  private final JavaFiles files;
  private final JavaSites sites;
  private final List<CallSite> frames;
  private final String thrown;
  private final List<String> skipped;
  private final Diagnostics diagnostics;

  JavaTargets(
      JavaFiles files,
      JavaSites sites,
      Violation violation,
      List<String> skipped,
      Diagnostics diagnostics) {
    this.files = files;
    this.sites = sites;
    this.skipped = skipped;
    this.diagnostics = diagnostics;
    frames = violation.frames();
    thrown = violation.throwable().isEmpty() ? "" : violation.throwable().get(0);
  }

  /** The targets in the first frame from an index on that has source in the task. */
  Candidates<Construct> from(int first) throws InputException {
    for (int i = first; i < frames.size(); i++) {
      CallSite frame = frames.get(i);
      if (!sites.isInTask(frame, skipped)) {
        continue;
      }
      JavaFile file = sites.fileOf(frame, diagnostics);
      SourceLine line = JavaSites.lineOf(file, frame);
      if (!file.parses(diagnostics)) {
        return new Candidates<>(line, List.of());
      }
      Construct exact = atColumn(line, file.contents().outline());
      if (exact != null) {
        return new Candidates<>(line, List.of(exact));
      }
      CallSite callee = i == 0 ? null : frames.get(i - 1);
      Optional<List<Suspect>> suspects = new FrameSuspects(file, frame).narrow(thrown, callee);
      if (suspects.isPresent()) {
        return thrownFrom(suspects.get(), i, line);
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
      throws InputException {
    int offset = line.character().map(Position::offset).orElse(-1);
    if (offset < 0) {
      return null;
    }
    List<Construct.Statement> around = outline.statements().around(offset);
    if (Character.isWhitespace(line.file().text().content().charAt(offset))
        && (around.isEmpty() || around.get(0).form() == Form.BLOCK)) {
      return null;
    }
    around.removeIf(statement -> statement.form() == Form.BLOCK);
    if (around.isEmpty()) {
      return null;
    }
    Construct.Statement statement = around.get(0);
    Construct.FullExpression part = outline.fullExpressions().innermost(offset).orElse(null);
    if (part == null
        || !part.statement().equals(statement)
        || part.range().start().line() == statement.range().start().line()) {
      return statement;
    }
    // Any other character of an assert or a throw stands for what that statement does itself.
    boolean acts = statement.form() == Form.ASSERT || statement.form() == Form.THROW;
    return acts && part.range().start().offset() != offset ? statement : part;
  }

  /**
   * The innermost frame of a stack trace is that of the {@code new}, and not of the {@code throw}.
   */
  private Candidates<Construct> thrownFrom(List<Suspect> suspects, int frame, SourceLine line)
      throws InputException {
    Set<Construct> targets = new LinkedHashSet<>();
    boolean created = false;
    for (Suspect suspect : suspects) {
      List<Node> creations =
          thrown.isEmpty() || !mayCreate(frame)
              ? List.of()
              : FrameSuspects.creations(suspect, thrown);
      created |= !creations.isEmpty();
      for (Node creation : creations) {
        addThrowers(creation, suspect, frame, line, targets);
      }
    }
    for (Suspect suspect : suspects) {
      if (!created
          || files.resolver().hazardsOf(suspect.nodes()).mayRaise(thrown)
          || FrameSuspects.rethrows(suspect)) {
        targets.add(suspect.target());
      }
    }
    if (!created && frame == 0 && !thrown.isEmpty() && mayCreateUnseen(suspects)) {
      throw unknownThrow(line);
    }
    List<Construct> sorted = new ArrayList<>(targets);
    sorted.sort(Comparator.comparingInt(target -> target.range().start().offset()));
    if (created && (sorted.isEmpty() || !Constructs.shareLine(sorted))) {
      throw unknownThrow(line);
    }
    return new Candidates<>(line, sorted);
  }

  /** Whether no frame comes before this one, other than those of the throwable's constructors. */
  private boolean mayCreate(int frame) {
    return frame == 0
        || (frames.get(frame - 1) instanceof CallSite.InClass callee
            && callee.className().equals(thrown));
  }

  /**
   * Whether a call outside a {@code throw} may have run a reference to the throwable's {@code new}.
   */
  private boolean mayCreateUnseen(List<Suspect> suspects) {
    boolean calls = false;
    for (Suspect suspect : suspects) {
      Form form = suspect.statement().form();
      calls |=
          form != Form.THROW
              && form != Form.ASSERT
              && suspect.nodes().stream().anyMatch(MethodCallExpr.class::isInstance);
    }
    String name = JvmMethod.withoutNumbers(thrown).replace('$', '.');
    return calls
        && files.references().contains(name.substring(name.lastIndexOf('.') + 1) + "::new");
  }

  private void addThrowers(
      Node creation, Suspect suspect, int frame, SourceLine line, Set<Construct> targets)
      throws InputException {
    if (creation.getParentNode().orElseThrow() instanceof ThrowStmt) {
      targets.add(suspect.statement());
      return;
    }
    ThrowableFlow flow = files.resolver().flowOf(creation, frames, frame);
    if (flow.isLost()) {
      throw unknownThrow(line);
    }
    for (Node thrower : flow.throwers()) {
      JavaTree tree = JavaTree.of(thrower);
      targets.add(
          tree.file()
              .contents()
              .outline()
              .statements()
              .innermost(tree.first(thrower).offset())
              .orElseThrow());
    }
    if (flow.throwingFrame() >= 0) {
      targets.addAll(from(flow.throwingFrame()).constructs());
    }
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
