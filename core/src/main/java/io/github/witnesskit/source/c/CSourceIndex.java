package io.github.witnesskit.source.c;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.resolve.c.CallFinder;
import io.github.witnesskit.resolve.c.SiteLines;
import io.github.witnesskit.resolve.c.TargetFinder;
import io.github.witnesskit.source.CExpansion;
import io.github.witnesskit.source.CIndex;
import io.github.witnesskit.source.CNondetType;
import io.github.witnesskit.source.Candidates;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.source.Sources;
import io.github.witnesskit.source.c.expansion.CodeLines;
import io.github.witnesskit.source.c.expansion.Constants;
import io.github.witnesskit.source.c.expansion.ExpandedUnit;
import io.github.witnesskit.source.c.expansion.Marks;
import io.github.witnesskit.source.c.smack.MacroArguments;
import io.github.witnesskit.source.c.smack.WrittenCalls;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The index of a C task. */
public final class CSourceIndex implements CIndex {
  private final CFacts program;
  private final SiteLines siteLines;
  private final TargetFinder targets;
  private final CallFinder calls;

  public CSourceIndex(Sources sources) {
    program = new CFacts(sources);
    siteLines = new SiteLines(program);
    targets = new TargetFinder(program, REACH_ERROR);
    calls = new CallFinder(program);
  }

  @Override
  public Sources sources() {
    return program.sources();
  }

  @Override
  public Outline outline(SourceFile file) throws InputException {
    return program.unit(file).outline();
  }

  @Override
  public List<SourceLine> lines(CallSite site, Diagnostics diagnostics) throws InputException {
    return siteLines.required(site);
  }

  @Override
  public Candidates<Construct.Call> returning(
      Value value, CallSite site, Optional<DataModel> model, Diagnostics diagnostics)
      throws InputException {
    try {
      return calls.returning(value, site, model);
    } catch (InputException e) {
      return lineOnly(site, e, diagnostics);
    }
  }

  @Override
  public Candidates<Construct> violating(
      Violation violation, List<String> skipped, Diagnostics diagnostics) throws InputException {
    try {
      return targets.find(violation);
    } catch (InputException e) {
      // Of several frames, only the sources tell which is the target.
      if (violation.frames().size() != 1) {
        throw e;
      }
      return lineOnly(violation.frames().get(0), e, diagnostics);
    }
  }

  @Override
  public Candidates<Construct.Call> forking(CallSite site) throws InputException {
    return calls.forking(site);
  }

  @Override
  public boolean knows(String fileName) {
    return program.knows(fileName);
  }

  @Override
  public List<String> presumedNames() {
    return program.presumedNames();
  }

  @Override
  public List<SourceLine> existingLines(CallSite site) throws InputException {
    return siteLines.existing(site);
  }

  @Override
  public Map<String, CNondetType> nondetFunctions(SourceFile file) throws InputException {
    return program.unit(file).names().nondetFunctions();
  }

  @Override
  public List<Construct.Call> callsInArguments(SourceLine macro, String function, Set<String> once)
      throws InputException {
    return MacroArguments.calls(macro, program.unit(macro.file()), function, once);
  }

  @Override
  public List<WrittenCall> writtenCalls(SourceFile file, Predicate<String> functions)
      throws InputException {
    return WrittenCalls.in(file.text(), functions);
  }

  @Override
  public BitSet linesWithCode(SourceFile file) throws InputException {
    return CodeLines.in(file.text());
  }

  @Override
  public List<Value> constants(SourceFile file) throws InputException {
    return Constants.in(file.text());
  }

  @Override
  public byte[] marked(SourceFile file, List<CExpansion.Aside> asides) throws InputException {
    return Marks.insert(program, file, asides);
  }

  @Override
  public CExpansion expansion(SourceFile unit, byte[] preprocessed) throws InputException {
    return ExpandedUnit.read(program, unit, preprocessed);
  }

  /** A site in a file that is past a limit keeps its line. Any other problem is thrown again. */
  private <T extends Construct> Candidates<T> lineOnly(
      CallSite site, InputException problem, Diagnostics diagnostics) throws InputException {
    if (problem.diagnostic().kind() != Code.LIMIT) {
      throw problem;
    }
    List<SourceLine> lines = siteLines.required(site);
    if (lines.size() != 1) {
      throw problem;
    }
    diagnostics.unparsed(problem);
    return new Candidates<>(lines.get(0), List.of());
  }
}
