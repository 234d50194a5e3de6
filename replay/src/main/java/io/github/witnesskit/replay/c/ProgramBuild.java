package io.github.witnesskit.replay.c;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Property;
import io.github.witnesskit.replay.c.compiler.Cc;
import io.github.witnesskit.replay.c.compiler.Linker;
import io.github.witnesskit.replay.c.compiler.Preprocessor;
import io.github.witnesskit.replay.c.compiler.Sanitizers;
import io.github.witnesskit.replay.c.expansion.Expansion;
import io.github.witnesskit.replay.c.instrument.Instrumenter;
import io.github.witnesskit.replay.c.instrument.OutsideNames;
import io.github.witnesskit.replay.c.runtime.BuiltProgram;
import io.github.witnesskit.replay.c.runtime.RuntimeLibrary;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Instrumentation;
import io.github.witnesskit.replay.run.Workspace;
import io.github.witnesskit.resolve.c.CTaskIndex;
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

  ProgramBuild(CTaskIndex index, List<Path> includeDirectories, Cc cc, Instrumentation request)
      throws InputException {
    this.cc = cc;
    this.request = request;
    property = request.property().orElseThrow();
    preprocessor = new Preprocessor(index, includeDirectories, cc);
    instrumenter = new Instrumenter(request, Preprocessor.units(index));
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
      BuiltProgram.Binaries checked = link(workspace, linker, sanitizers, text, library);
      // AddressSanitizer makes each fork slow, so quick runs do without it where the property can.
      boolean canBeQuicker =
          sanitizers == Sanitizers.WITH_ADDRESSES && !Sanitizers.isMemorySafety(property);
      BuiltProgram.QuickBuild quick = () -> checked;
      if (canBeQuicker) {
        quick = () -> buildWithoutAddresses(linker, text, library);
      }
      return new BuiltProgram(
          request,
          instrumenter.unobservable(),
          text.tables(),
          outside.doubtAtStart(),
          checked,
          quick);
    }
  }

  private Sanitizers sanitizersFor(OutsideNames outside) {
    if (Sanitizers.isMemorySafety(property) || outside.followsPointers()) {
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
        throw preprocessor.blame(
            workspace, "replay cannot instrument the program: " + Cc.cause(errors));
      }
    }
  }

  private BuiltProgram.Binaries buildWithoutAddresses(
      Linker linker, Instrumenter.Result text, byte[] library) throws IOException {
    try (Workspace workspace = new Workspace()) {
      List<String> errors = linker.compile(workspace, text.sources(), Sanitizers.WITHOUT_ADDRESSES);
      if (!errors.isEmpty()) {
        throw cc.failure(errors);
      }
      return link(workspace, linker, Sanitizers.WITHOUT_ADDRESSES, text, library);
    }
  }

  private static BuiltProgram.Binaries link(
      Workspace workspace,
      Linker linker,
      Sanitizers sanitizers,
      Instrumenter.Result text,
      byte[] library)
      throws IOException {
    Path file = workspace.write(RuntimeLibrary.FILE, library);
    return new BuiltProgram.Binaries(
        linker.link(workspace, file, sanitizers, text::stubs), library);
  }
}
