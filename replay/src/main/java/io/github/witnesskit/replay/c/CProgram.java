package io.github.witnesskit.replay.c;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Property;
import io.github.witnesskit.Task.DataModel;
import io.github.witnesskit.replay.c.compiler.Cc;
import io.github.witnesskit.replay.c.compiler.Preprocessor;
import io.github.witnesskit.replay.c.harness.Harness;
import io.github.witnesskit.replay.run.Budget;
import io.github.witnesskit.replay.run.Buildable;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Instrumentation;
import io.github.witnesskit.replay.run.Trace;
import io.github.witnesskit.resolve.c.CTaskIndex;
import io.github.witnesskit.text.Printable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A C task. The environment variable {@code CC} names its compiler, which is {@code cc} otherwise.
 */
public final class CProgram implements Buildable {
  private final CTaskIndex index;
  private final List<Path> includeDirectories;
  private final String compiler;

  // Each recorded run needs both: one without probes, and then one that validates its witness.
  private final AtomicReference<@Nullable ProgramBuild> latestPlain = new AtomicReference<>();
  private final AtomicReference<@Nullable ProgramBuild> latestProbed = new AtomicReference<>();

  public CProgram(CTaskIndex index, List<Path> includeDirectories) {
    this(
        index,
        includeDirectories,
        Optional.ofNullable(System.getenv("CC")).filter(name -> !name.isBlank()).orElse("cc"));
  }

  CProgram(CTaskIndex index, List<Path> includeDirectories, String compiler) {
    this.index = index;
    this.includeDirectories = List.copyOf(includeDirectories);
    this.compiler = compiler;
  }

  @Override
  public Executable build(Instrumentation request) throws IOException {
    AtomicReference<@Nullable ProgramBuild> latest =
        request.probes().isEmpty() ? latestPlain : latestProbed;
    ProgramBuild known = latest.get();
    if (known == null || !known.serves(request)) {
      requireSupport(request.property().orElseThrow());
      Cc cc = new Cc(compiler, request.dataModel().orElseThrow());
      known = new ProgramBuild(index, includeDirectories, cc, request);
      latest.set(known);
    }
    return known.executableFor(request.purpose());
  }

  /** A harness for the original program, to be saved as a file, which repeats a run's calls. */
  public String harness(
      List<Trace.InputCall> inputs, Property property, DataModel model, Path file, Budget budget)
      throws IOException {
    return new Harness(
            Preprocessor.units(index),
            preprocessor(model),
            new Cc(compiler, model),
            property,
            model)
        .text(inputs, file, budget, NetworkNames::areIn);
  }

  /** The files that the sources include, under either data model. */
  public Set<Path> includedFiles() throws IOException {
    Set<Path> included = new LinkedHashSet<>();
    for (DataModel model : DataModel.values()) {
      included.addAll(preprocessor(model).includedFiles());
    }
    return included;
  }

  private void requireSupport(Property property) throws InputException {
    boolean isForJava =
        property.has(Property.Kind.VALID_ASSERT)
            || property.has(Property.Kind.NO_RUNTIME_EXCEPTION);
    boolean startsAtMain = property.entryPoint().orElse("main").equals("main");
    if (isForJava || !startsAtMain || !property.unknownFormulas().isEmpty()) {
      throw new InputException(
          Code.BAD_PROPERTY,
          Place.NONE,
          "replay cannot check " + Printable.excerpt(property.toString()) + " in C");
    }
    if (Preprocessor.units(index).isEmpty()) {
      throw new InputException(Code.NO_SOURCE, Place.NONE, "the task has only headers");
    }
  }

  private Preprocessor preprocessor(DataModel model) {
    return new Preprocessor(index, includeDirectories, new Cc(compiler, model));
  }
}
