package io.github.witnesskit.replay.c;

import io.github.witnesskit.Property;
import io.github.witnesskit.replay.c.compiler.Cc;
import io.github.witnesskit.replay.c.compiler.Dialect;
import io.github.witnesskit.replay.c.compiler.Linker;
import io.github.witnesskit.replay.c.compiler.Preprocessor;
import io.github.witnesskit.replay.c.compiler.Sanitizers;
import io.github.witnesskit.replay.c.expansion.Expansion;
import io.github.witnesskit.replay.c.instrument.Instrumenter;
import io.github.witnesskit.replay.c.instrument.MissingNames;
import io.github.witnesskit.replay.c.instrument.OutsideNames;
import io.github.witnesskit.replay.c.runtime.BuiltProgram;
import io.github.witnesskit.replay.c.runtime.RuntimeLibrary;
import io.github.witnesskit.replay.c.runtime.Tables;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Instrumentation;
import io.github.witnesskit.replay.run.Instrumentation.Purpose;
import io.github.witnesskit.replay.run.Workspace;
import io.github.witnesskit.resolve.c.CTaskIndex;
import io.github.witnesskit.source.SourceFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The builds for one set of probes: preprocesses a task, instruments it, compiles it and links it.
 * A search's build starts from what the first build has found out.
 */
final class ProgramBuild {
  /** What a build compiles with. */
  private record Variant(Purpose purpose, Sanitizers sanitizers) {}

  private record Linked(Tables tables, BuiltProgram.Binaries binaries) {}

  private final Cc cc;
  private final Dialect dialect;
  private final Preprocessor preprocessor;
  private final Instrumentation request;
  private final Property property;
  private final Instrumenter instrumenter;
  private final List<Expansion> units;
  private final OutsideNames outside;
  private final MissingNames missing;
  private final byte[] library;

  /** Why each run is open, if that is so. */
  private final Optional<String> doubtAtStart;

  /** Such as "a.c, b.c". */
  private final String unitNames;

  private final Map<Purpose, Executable> built = new EnumMap<>(Purpose.class);

  ProgramBuild(CTaskIndex index, List<Path> includeDirectories, Cc cc, Instrumentation request)
      throws IOException {
    this.cc = cc;
    this.request = request;
    property = request.property().orElseThrow();
    preprocessor = new Preprocessor(index, includeDirectories, cc);
    instrumenter = new Instrumenter(request, Preprocessor.units(index));
    unitNames =
        String.join(", ", Preprocessor.units(index).stream().map(SourceFile::name).toList());
    try (RuntimeLibrary runtime = new RuntimeLibrary(cc);
        Workspace workspace = new Workspace()) {
      runtime.start();
      units = preprocessor.expand(workspace, instrumenter::asidesIn);
      dialect = Preprocessor.dialect(workspace);
      outside = new OutsideNames(units, property);
      missing = new MissingNames(units);
      Optional<String> doubtOfMacros = CompilerMacros.doubt(index.sources().files());
      doubtAtStart = outside.doubtAtStart().or(() -> doubtOfMacros);
      Variant variant = variantFor(request.purpose());
      Instrumenter.Result text = compile(workspace, variant);
      library = runtime.library();
      built.put(variant.purpose, executable(link(workspace, text, variant), variant));
    }
  }

  /** Whether a request is this one, but for its purpose. */
  boolean serves(Instrumentation other) {
    return request.forSearch().equals(other.forSearch());
  }

  synchronized Executable executableFor(Purpose purpose) throws IOException {
    Executable known = built.get(purpose);
    if (known == null) {
      Variant variant = variantFor(purpose);
      known = executable(build(variant), variant);
      built.put(purpose, known);
    }
    return known;
  }

  private Variant variantFor(Purpose purpose) {
    boolean watchesPointers = purpose == Purpose.CHECK && outside.followsPointers();
    return new Variant(purpose, watchesPointers ? Sanitizers.WITH_ADDRESSES : quickSanitizers());
  }

  /** AddressSanitizer makes each fork slow, so quick runs do without it where the property can. */
  private Sanitizers quickSanitizers() {
    if (Sanitizers.needsAddresses(property)) {
      return Sanitizers.WITH_ADDRESSES;
    }
    return Sanitizers.WITHOUT_ADDRESSES;
  }

  private Executable executable(Linked program, Variant variant) {
    BuiltProgram.QuickBuild quick = program::binaries;
    if (variant.sanitizers != quickSanitizers()) {
      quick = () -> build(new Variant(variant.purpose, quickSanitizers())).binaries;
    }
    Optional<String> alwaysOpen = doubtAtStart;
    if (variant.purpose == Purpose.SEARCH) {
      alwaysOpen = Optional.of("a run of the search makes fewer checks");
    }
    return new BuiltProgram(
        request,
        instrumenter.unobservable(),
        program.tables,
        alwaysOpen,
        NetworkNames.areIn(units),
        program.binaries,
        quick);
  }

  private synchronized Linked build(Variant variant) throws IOException {
    try (Workspace workspace = new Workspace()) {
      return link(workspace, compile(workspace, variant), variant);
    }
  }

  private Linker linker(Variant variant) {
    return new Linker(cc, dialect, units.size(), outside.defined(), property, variant.purpose);
  }

  /** Compiles again and again, each time without the checks that the compiler has refused. */
  private Instrumenter.Result compile(Workspace workspace, Variant variant) throws IOException {
    while (true) {
      Instrumenter.Result text = instrumenter.instrument(units, outside, variant.purpose);
      List<String> errors =
          linker(variant).compile(workspace, missing.sources(text), variant.sanitizers);
      if (errors.isEmpty()) {
        return text;
      }
      boolean canTryAgain =
          instrumenter.leaveOutRefused(errors)
              || missing.stubRefused(errors)
              || instrumenter.leaveOutLifetimes();
      if (!canTryAgain) {
        throw preprocessor.blame(
            workspace, "replay cannot instrument " + unitNames + ": " + Cc.cause(errors));
      }
    }
  }

  /** Links again and again, each time with definitions for the names that the linker has missed. */
  private Linked link(Workspace workspace, Instrumenter.Result compiled, Variant variant)
      throws IOException {
    Path runtime = workspace.write(RuntimeLibrary.FILE, library);
    Instrumenter.Result text = compiled;
    while (true) {
      String stubs = missing.stubs(text.tables());
      List<String> errors = linker(variant).link(workspace, runtime, variant.sanitizers, stubs);
      if (errors.isEmpty()) {
        return new Linked(
            text.tables(), new BuiltProgram.Binaries(Linker.program(workspace), library));
      }
      List<String> sources = missing.sources(text);
      if (!missing.add(Linker.undefinedNames(errors))) {
        throw cc.failure(unitNames, errors);
      }
      boolean hasNewInputs = outside.addUndefined(missing.emptyFunctions());
      if (hasNewInputs || !missing.sources(text).equals(sources)) {
        text = compile(workspace, variant);
      }
    }
  }
}
