package io.github.witnesskit.source.java;

import io.github.witnesskit.CallSite;
import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic;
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
import io.github.witnesskit.source.Range;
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

  public JavaSourceIndex(Sources sources) {
    files = new JavaFiles(sources);
    sites = new JavaSites(files);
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
    if (!parses(file, diagnostics)) {
      return new Candidates<>(line, List.of());
    }
    return new Candidates<>(line, file.contents().nondetCalls().at(site, line).returning(type));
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
    CallSite callee = null;
    for (CallSite frame : violation.frames()) {
      if (sites.isInTask(frame, skipped)) {
        JavaFile file = sites.fileOf(frame, diagnostics);
        SourceLine line = JavaSites.lineOf(file, frame);
        Optional<List<Construct>> targets =
            parses(file, diagnostics)
                ? new JavaTargets(file, line).find(violation, frame, callee)
                : Optional.of(List.of());
        if (targets.isPresent()) {
          return new Candidates<>(line, targets.get());
        }
      }
      callee = frame;
    }
    throw new InputException(
        Code.NO_TARGET,
        Place.NONE,
        violation.frames().isEmpty()
            ? "the place of the violation is unknown"
            : "no frame of the violation lies in the task's sources");
  }

  @Override
  public boolean isRuntimeException(String className) {
    return files.resolver().isRuntimeException(className);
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

  @Override
  public boolean mayReadOrAssert(SourceFile file) throws InputException {
    String text = new Unescaped(file.text()).content();
    return text.contains("nondet") || text.contains("assert");
  }

  @Override
  public Optional<Range> nameOf(Construct.Call call) {
    return call instanceof JavaCall own ? own.name() : Optional.empty();
  }

  @Override
  public FrameLine frameLine(SourceFile file, int line, String className) throws InputException {
    return new FrameStatements(files.file(file), line, className);
  }

  /** Whether a file has constructs. If not, this warns. */
  private static boolean parses(JavaFile file, Diagnostics diagnostics) throws InputException {
    try {
      file.contents();
      return true;
    } catch (InputException e) {
      Diagnostic cause = e.diagnostic();
      if (cause.kind() == Code.UNREADABLE) {
        throw e;
      }
      diagnostics.warning(
          cause.kind(), cause.place(), cause.message() + ", so its waypoints have no columns");
      return false;
    }
  }
}
