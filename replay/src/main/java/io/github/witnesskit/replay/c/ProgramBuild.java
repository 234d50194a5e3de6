package io.github.witnesskit.replay.c;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Property;
import io.github.witnesskit.replay.c.compiler.Cc;
import io.github.witnesskit.replay.c.compiler.Linker;
import io.github.witnesskit.replay.c.compiler.Preprocessor;
import io.github.witnesskit.replay.c.compiler.Sanitizers;
import io.github.witnesskit.replay.c.expansion.Expansion;
import io.github.witnesskit.replay.c.instrument.Instrumenter;
import io.github.witnesskit.replay.c.instrument.MissingNames;
import io.github.witnesskit.replay.c.instrument.OutsideNames;
import io.github.witnesskit.replay.c.runtime.BuiltProgram;
import io.github.witnesskit.replay.c.runtime.RuntimeLibrary;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Instrumentation;
import io.github.witnesskit.replay.run.Workspace;
import io.github.witnesskit.resolve.c.CTaskIndex;
import io.github.witnesskit.source.SourceFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** One build: preprocesses a task, instruments it, compiles it and links it. */
final class ProgramBuild {
  private final Cc cc;
  private final Preprocessor preprocessor;
  private final Instrumentation request;
  private final Property property;
  private final Instrumenter instrumenter;

  /** Such as "a.c, b.c". */
  private final String unitNames;

  ProgramBuild(CTaskIndex index, List<Path> includeDirectories, Cc cc, Instrumentation request)
      throws InputException {
    this.cc = cc;
    this.request = request;
    property = request.property().orElseThrow();
    preprocessor = new Preprocessor(index, includeDirectories, cc);
    instrumenter = new Instrumenter(request, Preprocessor.units(index));
    unitNames =
        String.join(", ", Preprocessor.units(index).stream().map(SourceFile::name).toList());
  }

  Executable build() throws IOException {
    try (RuntimeLibrary runtime = new RuntimeLibrary(cc);
        Workspace workspace = new Workspace()) {
      runtime.start();
      List<Expansion> units = preprocessor.expand(workspace, instrumenter::asidesIn);
      OutsideNames outside = new OutsideNames(units, property);
      Linker linker = new Linker(cc, units.size(), outside.defined(), property);
      Sanitizers sanitizers = sanitizersFor(outside);
      Instrumenter.Result text = compile(workspace, units, outside, linker, sanitizers);
      byte[] library = runtime.library();
      MissingNames missing = new MissingNames(text);
      BuiltProgram.Binaries checked = link(workspace, linker, sanitizers, missing, library);
      // AddressSanitizer makes each fork slow, so quick runs do without it where the property can.
      boolean canBeQuicker =
          sanitizers == Sanitizers.WITH_ADDRESSES && !Sanitizers.needsAddresses(property);
      BuiltProgram.QuickBuild quick = () -> checked;
      if (canBeQuicker) {
        quick = () -> buildWithoutAddresses(linker, missing, library);
      }
      return new BuiltProgram(
          request,
          instrumenter.unobservable(),
          text.tables(),
          outside.doubtAtStart(),
          NetworkNames.areIn(units),
          checked,
          quick);
    }
  }

  private Sanitizers sanitizersFor(OutsideNames outside) {
    if (Sanitizers.needsAddresses(property) || outside.followsPointers()) {
      return Sanitizers.WITH_ADDRESSES;
    }
    return Sanitizers.WITHOUT_ADDRESSES;
  }

  /** Compiles again and again, each time without the checks that the compiler has refused. */
  private Instrumenter.Result compile(
      Workspace workspace,
      List<Expansion> units,
      OutsideNames outside,
      Linker linker,
      Sanitizers sanitizers)
      throws IOException {
    while (true) {
      Instrumenter.Result text = instrumenter.instrument(units, outside);
      List<String> errors = linker.compile(workspace, text.sources(), sanitizers);
      if (errors.isEmpty()) {
        return text;
      }
      if (!instrumenter.leaveOutRefused(errors)) {
        throw blame(workspace, errors);
      }
    }
  }

  private BuiltProgram.Binaries buildWithoutAddresses(
      Linker linker, MissingNames missing, byte[] library) throws IOException {
    try (Workspace workspace = new Workspace()) {
      recompile(workspace, linker, Sanitizers.WITHOUT_ADDRESSES, missing);
      return link(workspace, linker, Sanitizers.WITHOUT_ADDRESSES, missing, library);
    }
  }

  /** Links again and again, each time with definitions for the names that the linker has missed. */
  private BuiltProgram.Binaries link(
      Workspace workspace,
      Linker linker,
      Sanitizers sanitizers,
      MissingNames missing,
      byte[] library)
      throws IOException {
    Path runtime = workspace.write(RuntimeLibrary.FILE, library);
    while (true) {
      List<String> errors = linker.link(workspace, runtime, sanitizers, missing.stubs());
      if (errors.isEmpty()) {
        return new BuiltProgram.Binaries(Linker.program(workspace), library);
      }
      List<String> compiled = missing.sources();
      if (!missing.add(Linker.undefinedNames(errors))) {
        throw cc.failure(unitNames, errors);
      }
      if (!missing.sources().equals(compiled)) {
        recompile(workspace, linker, sanitizers, missing);
      }
    }
  }

  private void recompile(
      Workspace workspace, Linker linker, Sanitizers sanitizers, MissingNames missing)
      throws IOException {
    while (true) {
      List<String> errors = linker.compile(workspace, missing.sources(), sanitizers);
      if (errors.isEmpty()) {
        return;
      }
      if (!missing.stubRefused(errors)) {
        throw blame(workspace, errors);
      }
    }
  }

  private InputException blame(Workspace workspace, List<String> errors) throws IOException {
    return preprocessor.blame(
        workspace, "replay cannot instrument " + unitNames + ": " + Cc.cause(errors));
  }
}
