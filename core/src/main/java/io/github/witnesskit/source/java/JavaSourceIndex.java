package io.github.witnesskit.source.java;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.Value;
import io.github.witnesskit.Violation;
import io.github.witnesskit.io.Diagnostics;
import io.github.witnesskit.io.Limits;
import io.github.witnesskit.source.Candidates;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.JavaIndex;
import io.github.witnesskit.source.Outline;
import io.github.witnesskit.source.SourceFile;
import io.github.witnesskit.source.SourceLine;
import io.github.witnesskit.source.Sources;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** The index of a Java task. */
public final class JavaSourceIndex implements JavaIndex {
  private final JavaFiles files;
  private final JavaSites sites;
  private final IndirectCalls indirect;

  public JavaSourceIndex(Sources sources) {
    files = new JavaFiles(sources);
    sites = new JavaSites(files);
    indirect = new IndirectCalls(files);
  }

  /** Loads the parser's classes, for a caller who has the time. */
  public static void loadParser() {
    JavaParsing.load();
  }

  @Override
  public Sources sources() {
    return files.sources();
  }

  @Override
  public Outline outline(SourceFile file) throws InputException {
    return files.file(file).contents().outline();
  }

  @Override
  public List<SourceLine> lines(CallSite site, Diagnostics diagnostics) throws InputException {
    return List.of(JavaSites.lineOf(sites.fileOf(site, diagnostics), site));
  }

  @Override
  public Candidates<Construct.Call> returning(
      Value value, CallSite site, Optional<DataModel> model, Diagnostics diagnostics)
      throws InputException {
    Value.Type type = value.type();
    if (type.descriptor().isEmpty()) {
      throw new InputException(Code.BAD_VALUE, site.place(), "Java has no " + type);
    }
    if (type == Value.Type.STRING && value.text().orElse("").length() > Limits.VALUE_CHARS) {
      throw Limits.exceeded(site.place(), "the String", Limits.VALUE_CHARS, "characters");
    }
    JavaFile file = sites.fileOf(site, diagnostics);
    SourceLine line = JavaSites.lineOf(file, site);
    if (!file.parses(diagnostics)) {
      return new Candidates<>(line, List.of());
    }
    NondetCalls.AtSite at = file.contents().nondetCalls().at(site, line);
    boolean doubtful =
        at.indicated().returning(type).isEmpty() && indirect.mayGive(type, file, line.number());
    return new Candidates<>(line, doubtful ? List.of() : at.returning(type));
  }

  @Override
  public Collection<Value.Type> typesAt(CallSite site, Diagnostics diagnostics)
      throws InputException {
    JavaFile file = sites.fileOf(site, diagnostics);
    return file.contents().nondetCalls().at(site, JavaSites.lineOf(file, site)).types();
  }

  @Override
  public Candidates<Construct> violating(
      Violation violation, List<String> skipped, Diagnostics diagnostics) throws InputException {
    return new JavaTargets(files, sites, violation, skipped, diagnostics).from(0);
  }

  @Override
  public boolean isRuntimeException(String className) {
    return ancestorInJdk(className).filter(RuntimeException.class::isAssignableFrom).isPresent();
  }

  @Override
  public Optional<Class<?>> ancestorInJdk(String throwable) {
    return files.resolver().ancestorInJdk(throwable);
  }

  @Override
  public boolean alwaysMadeTogether(List<Construct.Call> calls) {
    try {
      JavaTree tree = files.file(calls.get(0).file()).tree();
      return CallSequences.areOne(
          calls.stream().map(JavaCall.class::cast).toList(), tree, files.resolver());
    } catch (InputException unparsed) {
      return false;
    }
  }

  @Override
  public int openingLine(Construct.Call nondetCall) {
    return ((JavaCall) nondetCall).openingLine();
  }

  @Override
  public Optional<Place> catchOfAssertion(List<CallSite> frames) {
    for (CallSite frame : frames) {
      try {
        JavaFile file = sites.isInTask(frame, List.of()) ? files.filesOf(frame).get(0) : null;
        int line = file == null ? 0 : Catches.around(file, frame.line());
        if (file != null && line > 0) {
          return Optional.of(Place.of(file.source().name(), line));
        }
      } catch (InputException unparsed) {
        // Nothing is known of this frame, but the next may tell.
      }
    }
    return Optional.empty();
  }

  @Override
  public boolean returnsInput(Construct.Call call) {
    return call instanceof JavaCall own && files.resolver().returnsInput(own);
  }

  @Override
  public Optional<SourceFile> declaring(String className) {
    return files.declaring(className, Optional.empty()).stream().findFirst().map(JavaFile::source);
  }

  @Override
  public Selection neededBy(String entry) throws InputException {
    return NeededFiles.of(files, entry);
  }
}
