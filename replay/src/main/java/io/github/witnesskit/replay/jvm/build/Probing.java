package io.github.witnesskit.replay.jvm.build;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import io.github.witnesskit.replay.jvm.compile.Javac;
import io.github.witnesskit.replay.jvm.compile.TaskClass;
import io.github.witnesskit.replay.jvm.compile.TreeShapes;
import io.github.witnesskit.replay.jvm.copy.Copy;
import io.github.witnesskit.replay.jvm.copy.Patch;
import io.github.witnesskit.replay.jvm.probe.ProbePatches;
import io.github.witnesskit.replay.jvm.purity.OpenUses;
import io.github.witnesskit.replay.run.Probe;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.resolve.java.JavaTaskIndex;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Builds a copy with as many of the probes as fit, and says why the others do not. */
public final class Probing {
  /** How often halving looks for one probe that spoils a build, before all later ones go too. */
  private static final int MAX_SEARCHES = 3;

  /**
   * The outcome of one compilation: a build, or else why there is none.
   *
   * @param blamed the checks that are known to be at fault, each with its own reason
   */
  private record Compilation(@Nullable Build build, Map<Check, String> blamed, String reason) {}

  private final JavaTaskIndex index;
  private final Build plain;
  private final List<Probe> probes;
  private final Javac originals;
  private final Map<Check, String> unobservable;
  private final Bindings bindings;
  private final Map<Integer, ProbePatches> writers = new HashMap<>();

  private Probing(
      JavaTaskIndex index,
      Build plain,
      List<Probe> probes,
      Javac originals,
      Map<Check, String> unobservable) {
    this.index = index;
    this.plain = plain;
    this.probes = probes;
    this.originals = originals;
    this.unobservable = unobservable;
    bindings = new Bindings(originals, plain.draft().surveys().size());
  }

  /** Adds probes to a build that has none. */
  public static ProbedBuild add(JavaTaskIndex index, Build plain, List<Probe> probes)
      throws IOException {
    List<Integer> coded = needingCode(plain, probes);
    if (coded.isEmpty()) {
      return new ProbedBuild(plain, probes, Map.of());
    }
    Map<Check, String> unobservable = new HashMap<>();
    Build build = plain;
    try (Javac originals = plain.draft().parseOriginals()) {
      if (originals.analyze()) {
        build = new Probing(index, plain, probes, originals, unobservable).build(coded);
      } else {
        String reason = "the program does not compile: " + originals.problems().get(0).message();
        coded.forEach(probe -> unobservable.put(new Check(probe, Check.ALWAYS), reason));
      }
    }
    return new ProbedBuild(build, probes, Map.copyOf(unobservable));
  }

  /** The numbers of the probes that go into the copy. */
  private static List<Integer> needingCode(Build plain, List<Probe> probes) {
    List<Integer> coded = new ArrayList<>();
    for (int number = 0; number < probes.size(); number++) {
      Probe probe = probes.get(number);
      boolean isInProgram = plain.numberOf(probe.line().file()).isPresent();
      if (isInProgram && !ProbedBuild.needsNoCode(probe, plain)) {
        coded.add(number);
      }
    }
    return coded;
  }

  /** Gives up checks until the rest compiles. */
  private Build build(List<Integer> coded) throws IOException {
    int searches = 0;
    while (true) {
      Compilation attempt = attempt(coded);
      if (attempt.build != null) {
        return attempt.build;
      }
      boolean blamesMore = !unobservable.keySet().containsAll(attempt.blamed.keySet());
      if (blamesMore) {
        unobservable.putAll(attempt.blamed);
        continue;
      }
      int spoiler = firstSpoiler(coded);
      searches++;
      int end = searches > MAX_SEARCHES ? coded.size() : spoiler + 1;
      for (int probe : coded.subList(spoiler, end)) {
        unobservable.put(new Check(probe, Check.ALWAYS), attempt.reason);
      }
    }
  }

  /** Finds by halving how many probes from the start of a list compile together. */
  private int firstSpoiler(List<Integer> coded) throws IOException {
    int fitting = 0;
    int failing = coded.size();
    while (failing - fitting > 1) {
      int middle = (fitting + failing) / 2;
      if (attempt(coded.subList(0, middle)).build != null) {
        fitting = middle;
      } else {
        failing = middle;
      }
    }
    return fitting;
  }

  private Compilation attempt(List<Integer> coded) throws IOException {
    Map<Integer, List<Patch>> patches = patchesByFile(coded);
    if (patches.values().stream().allMatch(List::isEmpty)) {
      return new Compilation(plain, Map.of(), "");
    }
    List<Copy> copies = plain.draft().copies(patches);
    Map<String, String> openUses = new HashMap<>(plain.purity().openUses());
    try (Javac javac = plain.draft().parse(copies)) {
      if (javac.analyze()) {
        Map<Check, String> impure = SideEffects.in(javac, copies);
        if (!impure.isEmpty() || !bindings.areKeptBy(new Bindings(javac, copies.size()))) {
          return new Compilation(null, impure, "a probe there would change what a name stands for");
        }
        // With two Integers, the witness's "a == b" leaves a run open as the program's would.
        OpenUses.in(javac, code -> isInCondition(code, javac, copies))
            .forEach(openUses::putIfAbsent);
      }
      List<TaskClass> classes = javac.generate().orElse(null);
      if (classes == null) {
        String reason = "no probe fits there: " + javac.problems().get(0).message();
        Map<Check, String> blamed = blame(javac.problems(), copies);
        blamed.putAll(inOversizedMethods(javac.problems(), copies));
        return new Compilation(null, blamed, reason);
      }
      Build build = new Build(index, plain.draft(), copies, classes, openUses);
      return new Compilation(build, Map.of(), "");
    }
  }

  private static boolean isInCondition(TreePath code, Javac javac, List<Copy> copies) {
    int file = javac.units().indexOf(code.getCompilationUnit());
    if (file >= copies.size()) {
      return false; // One of replay's own sources.
    }
    long start =
        javac
            .trees()
            .getSourcePositions()
            .getStartPosition(code.getCompilationUnit(), code.getLeaf());
    return copies
        .get(file)
        .checkAt((int) start)
        .filter(check -> check.condition() != Check.ALWAYS)
        .isPresent();
  }

  private Map<Integer, List<Patch>> patchesByFile(List<Integer> coded) {
    Map<Integer, List<Patch>> patches = new HashMap<>();
    for (int number : coded) {
      if (!unobservable.containsKey(new Check(number, Check.ALWAYS))) {
        Probe probe = probes.get(number);
        int file = plain.numberOf(probe.line().file()).orElseThrow();
        ProbePatches writer =
            writers.computeIfAbsent(file, key -> new ProbePatches(originals, key, unobservable));
        patches.computeIfAbsent(file, key -> new ArrayList<>()).addAll(writer.of(number, probe));
      }
    }
    return patches;
  }

  /** All probes of each method that has grown too large. No one of them is more at fault. */
  private Map<Check, String> inOversizedMethods(List<Javac.Problem> problems, List<Copy> copies)
      throws IOException {
    List<Javac.Problem> oversized = problems.stream().filter(Probing::isOversizedMethod).toList();
    if (oversized.isEmpty()) {
      return Map.of();
    }
    Map<Check, String> blamed = new HashMap<>();
    // Making the classes has spoilt the trees.
    try (Javac javac = plain.draft().parse(copies)) {
      SourcePositions positions = javac.trees().getSourcePositions();
      for (Javac.Problem problem : oversized) {
        CompilationUnitTree unit = javac.units().get(problem.file());
        Tree method = methodAt(problem.offset(), unit, positions);
        int start = (int) positions.getStartPosition(unit, method);
        int end = (int) positions.getEndPosition(unit, method);
        List<Integer> inMethod = copies.get(problem.file()).probesBetween(start, end);
        String reason =
            "with the probes for "
                + inMethod.size()
                + " of its places, the method exceeds the JVM's limit of 64 KB of code";
        inMethod.forEach(probe -> blamed.put(new Check(probe, Check.ALWAYS), reason));
      }
    }
    return blamed;
  }

  private static boolean isOversizedMethod(Javac.Problem problem) {
    return problem.file() != Javac.OWN_FILE && problem.code().startsWith("compiler.err.limit.code");
  }

  /** The innermost method or lambda at an offset. For an initialiser, it is the whole class. */
  private static Tree methodAt(int offset, CompilationUnitTree unit, SourcePositions positions) {
    Predicate<Tree> hasOffset =
        tree ->
            positions.getStartPosition(unit, tree) <= offset
                && offset < positions.getEndPosition(unit, tree);
    Tree innermost = unit;
    for (TreePath path : TreeShapes.within(new TreePath(unit), hasOffset)) {
      Tree tree = path.getLeaf();
      boolean hasOwnCode = tree instanceof MethodTree || !TreeShapes.isInline(tree);
      if (hasOwnCode && hasOffset.test(tree)) {
        innermost = tree;
      }
    }
    return innermost;
  }

  /** The checks in whose own code the compiler has found an error. */
  private static Map<Check, String> blame(List<Javac.Problem> problems, List<Copy> copies) {
    Map<Check, String> blamed = new HashMap<>();
    for (Javac.Problem problem : problems) {
      if (problem.file() >= 0) {
        copies
            .get(problem.file())
            .checkAt(problem.offset())
            .ifPresent(
                check -> blamed.putIfAbsent(check, "it does not compile: " + problem.message()));
      }
    }
    return blamed;
  }
}
