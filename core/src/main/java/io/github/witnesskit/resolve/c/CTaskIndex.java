package io.github.witnesskit.resolve.c;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Failures;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.SourceException;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.source.c.CFacts;
import io.github.witnesskit.source.c.read.Unit;
import io.github.witnesskit.task.Candidates;
import io.github.witnesskit.task.TaskIndex;
import io.github.witnesskit.task.TaskSources;
import java.util.List;
import java.util.Optional;

/** The facts of a C task, with the choice among its places for a reported site. */
public final class CTaskIndex implements TaskIndex {
  /** The function whose call SV-COMP's reachability property forbids. */
  public static final String REACH_ERROR = "reach_error";

  private final TaskSources sources;
  private final CFacts facts;
  private final SiteLines siteLines;

  private final CallFinder calls;

  public CTaskIndex(TaskSources sources) {
    this.sources = sources;
    facts = new CFacts(sources.listed());
    siteLines = new SiteLines(facts);

    calls = new CallFinder(facts);
  }

  /** For the questions that only C has, and that are about no site. */
  public CFacts facts() {
    return facts;
  }

  @Override
  public TaskSources sources() {
    return sources;
  }

  @Override
  public Outline outline(SourceFile file) throws InputException {
    return unit(file).outline();
  }

  @Override
  public boolean isKnownLocal(String name, SourceFile file, int offset) {
    try {
      Unit unit = facts.unit(file);
      int declaration = unit.names().declarationOf(name, offset);
      return unit.outline().functions().innermost(declaration).isPresent();
    } catch (SourceException unparsed) {
      return false;
    }
  }

  /** The constructs and names of a file. */
  public Unit unit(SourceFile file) throws InputException {
    try {
      return facts.unit(file);
    } catch (SourceException e) {
      throw Failures.of(e);
    }
  }

  @Override
  public List<SourceLine> lines(CallSite site, Diagnostics diagnostics) throws InputException {
    try {
      return siteLines.required(site);
    } catch (SourceException e) {
      throw Failures.of(e);
    }
  }

  /** Like {@link #lines}, but empty if the site means none. */
  public List<SourceLine> existingLines(CallSite site) throws InputException {
    try {
      return siteLines.existing(site);
    } catch (SourceException e) {
      throw Failures.of(e);
    }
  }

  @Override
  public Candidates<Construct.Call> returning(
      Value value, CallSite site, Optional<DataModel> model, Diagnostics diagnostics)
      throws InputException {
    try {
      return calls.returning(value, site, model);
    } catch (SourceException e) {
      return lineOnly(site, e, diagnostics);
    }
  }

  /**
   * The constructs that can be the target of a property's violation.
   *
   * @throws InputException if the violation has no known place in the task
   */
  public Candidates<Construct> violating(
      Violation violation, Property property, Diagnostics diagnostics) throws InputException {
    try {
      return new TargetFinder(facts, property).find(violation);
    } catch (SourceException e) {
      // Of several frames, only the sources tell which is the target.
      if (violation.frames().size() != 1) {
        throw Failures.of(e);
      }
      return lineOnly(violation.frames().get(0), e, diagnostics);
    }
  }

  /**
   * The calls that can have started a thread at a site: those that are known to, or else the call
   * or macro that is there.
   *
   * @throws InputException if there is none
   */
  public Candidates<Construct.Call> forking(CallSite site) throws InputException {
    try {
      return calls.forking(site);
    } catch (SourceException e) {
      throw Failures.of(e);
    }
  }

  /** A site in a file that is past a limit keeps its line. Any other problem is thrown again. */
  private <T extends Construct> Candidates<T> lineOnly(
      CallSite site, SourceException cause, Diagnostics diagnostics) throws InputException {
    InputException problem = Failures.of(cause);
    if (cause.kind() != SourceException.Kind.LIMIT) {
      throw problem;
    }
    List<SourceLine> lines = lines(site, diagnostics);
    if (lines.size() != 1) {
      throw problem;
    }
    diagnostics.unparsed(problem);
    return new Candidates<>(lines.get(0), List.of());
  }
}
