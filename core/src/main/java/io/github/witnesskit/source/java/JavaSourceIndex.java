package io.github.witnesskit.source.java;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.resolve.java.SiteLines;
import io.github.witnesskit.resolve.java.Targets;
import io.github.witnesskit.resolve.java.ValueSites;
import io.github.witnesskit.source.Candidates;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.JavaIndex;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.source.Sources;
import io.github.witnesskit.source.java.needed.NeededFiles;
import io.github.witnesskit.source.java.syntax.JavaFile;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Joins the facts of a Java program with the choice among its places for a reported site. */
public final class JavaSourceIndex implements JavaIndex {
  private final JavaFacts program;
  private final SiteLines sites;
  private final ValueSites valueSites;

  public JavaSourceIndex(Sources sources) {
    program = new JavaFacts(sources);
    sites = new SiteLines(program);
    valueSites = new ValueSites(program, sites);
  }

  /** Loads the parser's classes, for a caller who has the time. */
  public static void loadParser() {
    JavaFacts.loadParser();
  }

  @Override
  public Sources sources() {
    return program.files().sources();
  }

  @Override
  public Outline outline(SourceFile file) throws InputException {
    return program.outline(file);
  }

  @Override
  public List<SourceLine> lines(CallSite site, Diagnostics diagnostics) throws InputException {
    return List.of(sites.lineOf(site, diagnostics));
  }

  @Override
  public Candidates<Construct.Call> returning(
      Value value, CallSite site, Optional<DataModel> model, Diagnostics diagnostics)
      throws InputException {
    return valueSites.returning(value, site, diagnostics);
  }

  @Override
  public Collection<Value.Type> typesAt(CallSite site, Diagnostics diagnostics)
      throws InputException {
    return valueSites.typesAt(site, diagnostics);
  }

  @Override
  public Candidates<Construct> violating(
      Violation violation, List<String> skipped, Diagnostics diagnostics) throws InputException {
    return new Targets(program, sites, violation, skipped, diagnostics).find();
  }

  @Override
  public boolean isRuntimeException(String className) {
    return ancestorInJdk(className).filter(RuntimeException.class::isAssignableFrom).isPresent();
  }

  @Override
  public Optional<Class<?>> ancestorInJdk(String throwable) {
    return program.throwing().ancestorInJdk(throwable);
  }

  @Override
  public boolean alwaysMadeTogether(List<Construct.Call> calls) {
    return program.alwaysMadeTogether(calls);
  }

  @Override
  public int openingLine(Construct.Call nondetCall) {
    return program.openingLine(nondetCall);
  }

  @Override
  public Optional<Place> catchOfAssertion(List<CallSite> frames) {
    return sites.catchOfAssertion(frames);
  }

  @Override
  public boolean returnsInput(Construct.Call call) {
    return program.returnsInput(call);
  }

  @Override
  public Optional<SourceFile> declaring(String className) {
    return program.files().declaring(className, Optional.empty()).stream()
        .findFirst()
        .map(JavaFile::source);
  }

  @Override
  public Selection neededBy(String entry) throws InputException {
    NeededFiles.Selection needed = NeededFiles.of(program.files(), entry);
    return new Selection(needed.mainClass(), needed.files());
  }
}
