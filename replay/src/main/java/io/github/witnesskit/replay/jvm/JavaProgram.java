package io.github.witnesskit.replay.jvm;

import io.github.witnesskit.Code;
import io.github.witnesskit.Diagnostic.Place;
import io.github.witnesskit.InputException;
import io.github.witnesskit.replay.jvm.build.Build;
import io.github.witnesskit.replay.jvm.build.ProbedBuild;
import io.github.witnesskit.replay.jvm.build.Probing;
import io.github.witnesskit.replay.jvm.compile.DeepStack;
import io.github.witnesskit.replay.jvm.compile.Javac;
import io.github.witnesskit.replay.jvm.compile.Stubs;
import io.github.witnesskit.replay.jvm.copy.Libraries;
import io.github.witnesskit.replay.jvm.copy.NeededFiles;
import io.github.witnesskit.replay.jvm.process.JvmExecutable;
import io.github.witnesskit.replay.jvm.process.JvmGoal;
import io.github.witnesskit.replay.run.Buildable;
import io.github.witnesskit.replay.run.Executable;
import io.github.witnesskit.replay.run.Instrumentation;
import io.github.witnesskit.replay.run.Probe;
import io.github.witnesskit.resolve.java.JavaTaskIndex;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A Java task. All requests whose probes need no code share one build. The first run makes it, and
 * so is what reports a program that does not compile.
 */
public final class JavaProgram implements Buildable {
  private record Built(JvmGoal goal, List<Probe> probes, JvmExecutable executable) {}

  private final JavaTaskIndex index;
  private final List<Path> classPath;
  private final Map<String, Build> builds = new LinkedHashMap<>();
  private volatile @Nullable Built latest;

  public JavaProgram(JavaTaskIndex index, List<Path> classPath) throws InputException {
    Libraries.refuseAmongInputs(index);
    this.index = index;
    this.classPath = classPath;
  }

  /** Loads the compiler. */
  public static void warmUp() throws IOException {
    requireCompiler();
    try (Javac javac = new Javac(Stubs.sources(), Javac.Level.CURRENT)) {
      javac.generate();
    }
  }

  @Override
  public Executable build(Instrumentation request) throws IOException {
    JvmGoal goal = JvmGoal.of(request.property());
    requireCompiler();
    List<Probe> probes = List.copyOf(request.probes());
    // A search follows a first run with the same probes, and needs no second compilation.
    Built built = latest;
    if (built == null || !built.goal.equals(goal) || !built.probes.equals(probes)) {
      built = new Built(goal, probes, build(goal, probes));
      latest = built;
    }
    boolean isForSearch = request.purpose() == Instrumentation.Purpose.SEARCH;
    return isForSearch ? built.executable.forSearch() : built.executable;
  }

  private JvmExecutable build(JvmGoal goal, List<Probe> probes) throws IOException {
    if (probes.stream().allMatch(ProbedBuild::isOfVerifier)) {
      return JvmExecutable.deferred(() -> compile(goal, probes), goal);
    }
    return JvmExecutable.of(compile(goal, probes), goal);
  }

  private ProbedBuild compile(JvmGoal goal, List<Probe> probes) throws IOException {
    Build plain = plain(goal.entry());
    return DeepStack.call(
        Place.of(plain.draft().file(0).name()), () -> Probing.add(index, plain, probes));
  }

  private synchronized Build plain(String entry) throws IOException {
    Build build = builds.get(entry);
    if (build == null) {
      NeededFiles.Selection needed = NeededFiles.of(index, entry, classPath);
      build = DeepStack.call(Place.of(needed.files().get(0).name()), () -> Build.of(index, needed));
      builds.put(entry, build);
    }
    return build;
  }

  /** The classes that use the compiler, or only its API, cannot even be loaded without it. */
  static void requireCompiler() throws InputException {
    if (ModuleLayer.boot().findModule("jdk.compiler").isEmpty()) {
      throw new InputException(
          Code.NO_COMPILER,
          Place.NONE,
          "replay of a Java program needs the module jdk.compiler, which this Java lacks; use a JDK in place of "
              + System.getProperty("java.home"));
    }
  }
}
