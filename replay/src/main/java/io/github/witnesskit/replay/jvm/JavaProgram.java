package io.github.witnesskit.replay.jvm;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.Value;
import io.github.witnesskit.replay.run.Buildable;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Instrumentation;
import io.github.witnesskit.replay.run.Probe;
import io.github.witnesskit.source.JavaIndex;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.ToolProvider;

/**
 * A Java task. All requests whose probes need no code share one build. The first run makes it, and
 * so is what reports a program that does not compile.
 */
public final class JavaProgram implements Buildable {
  private final JavaIndex index;
  private final Map<String, JavaBuild> builds = new LinkedHashMap<>();

  public JavaProgram(JavaIndex index) {
    this.index = index;
  }

  /** Loads the compiler. */
  public static void warmUp() throws IOException {
    requireCompiler();
    try (Javac javac = new Javac(JavaStubs.sources(true), false)) {
      javac.generate();
    }
  }

  @Override
  public Executable build(Instrumentation request) throws IOException {
    JavaGoal goal = JavaGoal.of(request.property());
    List<Probe> probes = List.copyOf(request.probes());
    return probes.stream().allMatch(Probing::isOfVerifier)
        ? new DeferredExecutable(() -> compile(goal, probes))
        : compile(goal, probes);
  }

  private JavaExecutable compile(JavaGoal goal, List<Probe> probes) throws IOException {
    try {
      return new Probing(index, plain(goal.entry()), probes).executable(goal);
    } catch (StackOverflowError e) {
      throw new InputException(Code.LIMIT, Place.NONE, "the program is nested too deeply");
    }
  }

  @Override
  public synchronized List<Value> constants() throws InputException {
    if (builds.isEmpty()) {
      try {
        plain(JavaGoal.DEFAULT_ENTRY);
      } catch (InputException e) {
        throw e;
      } catch (IOException e) {
        throw new InputException(Code.NOT_COMPILED, Place.NONE, e.toString());
      }
    }
    Set<Value> constants = new LinkedHashSet<>();
    for (JavaBuild build : builds.values()) {
      build.draft.surveys().forEach(survey -> constants.addAll(survey.literals));
    }
    // A char is often compared with a part of a String.
    for (Value constant : List.copyOf(constants)) {
      if (constant.type() == Value.Type.STRING) {
        constant.text().orElse("").chars().forEach(c -> constants.add(Value.of((char) c)));
      }
    }
    return List.copyOf(constants);
  }

  private synchronized JavaBuild plain(String entry) throws IOException {
    JavaBuild build = builds.get(entry);
    if (build == null) {
      requireCompiler();
      build = JavaBuild.of(index, index.neededBy(entry));
      builds.put(entry, build);
    }
    return build;
  }

  /** The other classes of this package cannot even be loaded without it. */
  private static void requireCompiler() throws InputException {
    if (ToolProvider.getSystemJavaCompiler() == null) {
      throw new InputException(
          Code.NO_COMPILER, Place.NONE, "this Java has no compiler; use a JDK");
    }
  }
}
