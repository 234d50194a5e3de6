package io.github.witnesskit.replay.c;

import io.github.witnesskit.InputException;
import io.github.witnesskit.Property;
import io.github.witnesskit.io.Printable;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Instrumentation;
import io.github.witnesskit.replay.run.Probe;
import io.github.witnesskit.replay.run.Probe.Kind;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.replay.run.Workspace;
import io.github.witnesskit.source.CExpansion;
import io.github.witnesskit.source.CIndex;
import io.github.witnesskit.source.Construct;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;

/** One build: preprocesses a task, instruments it, and leaves out what the compiler refuses. */
final class CBuilder {
  private record Compiled(List<String> sources, CTables tables) {}

  private final Cc cc;
  private final CPreprocessor preprocessor;
  private final Instrumentation request;
  private final Property property;
  private final CConditions conditions;
  private final CProofNames proof;

  CBuilder(CIndex index, List<Path> includeDirectories, Cc cc, Instrumentation request)
      throws InputException {
    this.cc = cc;
    this.request = request;
    property = request.property().orElseThrow();
    preprocessor = new CPreprocessor(index, includeDirectories, cc);
    conditions = new CConditions(request, CLinker.isMemorySafety(property));
    proof = new CProofNames(request.proof(), conditions, CPreprocessor.units(index));
  }

  Executable build() throws IOException {
    try (CRuntime runtime = new CRuntime(cc);
        Workspace workspace = new Workspace()) {
      runtime.start();
      List<CExpansion> units = preprocessor.expand(workspace, conditions);
      CLibrary library = new CLibrary(units, property);
      CLinker linker = new CLinker(cc, units, library, property);
      boolean memorySafety = CLinker.isMemorySafety(property);
      boolean addresses = memorySafety || library.followsPointers();
      Compiled compiled = compile(workspace, units, library, linker, addresses);
      byte[] monitor = runtime.library();
      return new CExecutable(
          Map.copyOf(conditions.unobservable),
          new CWire(request, compiled.tables),
          new CReports(property, cc.model, compiled.tables, library.doubtAtStart()),
          new CServer.Binaries(
              linker.link(workspace, monitor, addresses, compiled.tables), monitor),
          addresses && !memorySafety ? () -> quick(linker, compiled, monitor) : null);
    }
  }

  /** Each round leaves out what the one before has shown to be unobservable. */
  private Compiled compile(
      Workspace workspace,
      List<CExpansion> units,
      CLibrary library,
      CLinker linker,
      boolean addresses)
      throws IOException {
    while (true) {
      CTables tables = new CTables();
      List<Object> before = refusals();
      List<String> sources = instrument(units, library, tables);
      if (before.equals(refusals())) {
        List<String> errors = linker.compile(workspace, sources, addresses);
        if (errors.isEmpty()) {
          return new Compiled(sources, tables);
        }
        errors.forEach(this::refuse);
        if (before.equals(refusals())) {
          throw preprocessor.blame(
              workspace, "replay cannot instrument the program: " + Cc.cause(errors));
        }
      }
    }
  }

  /** The same program without AddressSanitizer, which makes each fork slow. */
  private CServer.Binaries quick(CLinker linker, Compiled compiled, byte[] monitor)
      throws IOException {
    try (Workspace workspace = new Workspace()) {
      List<String> errors = linker.compile(workspace, compiled.sources, false);
      if (!errors.isEmpty()) {
        throw cc.failure(errors);
      }
      return new CServer.Binaries(linker.link(workspace, monitor, false, compiled.tables), monitor);
    }
  }

  private List<Object> refusals() {
    return List.of(conditions.unobservable.size(), proof.failure != null);
  }

  private List<String> instrument(List<CExpansion> units, CLibrary library, CTables tables)
      throws IOException {
    List<Probe> probes = request.probes();
    List<String> sources = new ArrayList<>();
    Set<Integer> placed = new HashSet<>();
    for (CExpansion unit : units) {
      CInsertions insertions = new CInsertions(unit);
      new CTracking(unit, insertions, tables, library, property).insert();
      CVisits visits = new CVisits(unit, insertions, tables, conditions, proof, probes);
      new CProbes(unit, insertions, conditions, visits, probes, placed).insert();
      String support =
          sources.isEmpty()
              ? CSupport.definitions(library, property, cc.model, tables) + proof.definitions(unit)
              : "";
      sources.add(
          CRuntime.resource("probes.h")
              + CAssumes.TESTS
              + CInsertions.UNTAGGED
              + insertions.apply()
              + support);
    }
    for (int i = 0; i < probes.size(); i++) {
      Check whole = new Check(i, Check.ALWAYS);
      if (probes.get(i).kind() != Kind.UNSEEN_INPUT && !placed.contains(i)) {
        conditions.unobservable.putIfAbsent(
            whole, "the preprocessor leaves nothing of its kind there");
      }
      if (probes.get(i).kind() == Kind.RETURN
          && probes.get(i).construct().orElse(null) instanceof Construct.Call call
          && call.nondetType().isPresent()
          && !library.returnsWhatIsGiven(call, cc.model)) {
        conditions.unobservable.putIfAbsent(
            whole, "the program defines the function, or the task does not show its type");
      }
      if (probes.get(i).kind() == Kind.UPDATE
          && !conditions.isObservable(whole)
          && proof.failure == null) {
        proof.failure =
            "a ghost is not updated" + CTables.describe(Optional.of(probes.get(i).line()));
      }
    }
    return sources;
  }

  private void refuse(String message) {
    Matcher error = CInsertions.TAGGED_ERROR.matcher(message);
    if (error.matches()) {
      Check check = new Check(Integer.parseInt(error.group(1)), Integer.parseInt(error.group(2)));
      String reason = "the compiler says: " + Printable.excerpt(error.group(3));
      if (check.probe() == CProofNames.TAG) {
        proof.failure = reason;
      } else {
        conditions.unobservable.putIfAbsent(check, reason);
      }
    }
  }
}
