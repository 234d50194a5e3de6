package io.github.witnesskit.resolve.java;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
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
import io.github.witnesskit.source.java.JavaFacts;
import io.github.witnesskit.source.java.syntax.JavaFile;
import io.github.witnesskit.task.Candidates;
import io.github.witnesskit.task.TaskIndex;
import io.github.witnesskit.task.TaskSources;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** The facts of a Java task, with the choice among its places for a reported site. */
public final class JavaTaskIndex implements TaskIndex {
  private final TaskSources sources;
  private final JavaFacts facts;
  private final SiteLines sites;
  private final ValueSites valueSites;

  public JavaTaskIndex(TaskSources sources) {
    this.sources = sources;
    facts = new JavaFacts(sources.listed());
    sites = new SiteLines(facts);
    valueSites = new ValueSites(facts, sites);
  }

  /** For the questions that only Java has, and that are about no site. */
  public JavaFacts facts() {
    return facts;
  }

  @Override
  public TaskSources sources() {
    return sources;
  }

  @Override
  public Outline outline(SourceFile file) throws InputException {
    try {
      return facts.outline(file);
    } catch (SourceException e) {
      throw Failures.of(e);
    }
  }

  @Override
  public List<SourceLine> lines(CallSite site, Diagnostics diagnostics) throws InputException {
    return List.of(sites.lineOf(site, diagnostics));
  }

  @Override
  public Candidates<Construct.Call> returning(
      Value value, CallSite site, Optional<DataModel> model, Diagnostics diagnostics)
      throws InputException {
    try {
      return valueSites.returning(value, site, diagnostics);
    } catch (SourceException e) {
      throw Failures.of(e);
    }
  }

  /** The types that the nondet call at a site may return. */
  public Collection<Value.Type> typesAt(CallSite site, Diagnostics diagnostics)
      throws InputException {
    try {
      return valueSites.typesAt(site, diagnostics);
    } catch (SourceException e) {
      throw Failures.of(e);
    }
  }

  /**
   * The statements or full expressions that can be a violation's target.
   *
   * @param skipped prefixes of the classes that cannot hold the target
   * @throws InputException if the violation has no known place in the task
   */
  public Candidates<Construct> violating(
      Violation violation, List<String> skipped, Diagnostics diagnostics) throws InputException {
    try {
      return new Targets(facts, sites, violation, skipped, diagnostics).find();
    } catch (SourceException e) {
      throw Failures.of(e);
    }
  }

  /** Whether a class of the JDK or of the task is known to extend RuntimeException. */
  public boolean isRuntimeException(String className) {
    return ancestorInJdk(className).filter(RuntimeException.class::isAssignableFrom).isPresent();
  }

  /** The class of the JDK that a throwable's class is or extends, if the sources tell it. */
  public Optional<Class<?>> ancestorInJdk(String throwable) {
    return facts.throwing().ancestorInJdk(throwable);
  }

  /**
   * A {@code catch} around one of these frames that takes an AssertionError, and does not throw.
   */
  public Optional<Place> catchOfAssertion(List<CallSite> frames) {
    return sites.catchOfAssertion(frames);
  }

  /** The file that declares a class. Of several, the first counts, as on a class path. */
  public Optional<SourceFile> declaring(String className) {
    return facts.files().declaring(className, Optional.empty()).stream()
        .findFirst()
        .map(JavaFile::source);
  }
}
