package io.github.witnesskit.replay.jvm;

import static java.util.Objects.requireNonNull;

import io.github.witnesskit.replay.run.Probe;
import io.github.witnesskit.replay.run.Script.Check;
import io.github.witnesskit.source.Construct;
import io.github.witnesskit.source.JavaIndex;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds a copy with as many of the probes as fit, and says why the others do not. */
final class Probing {
  /** How often halving looks for one probe that spoils a build, before all later ones go too. */
  private static final int MAX_SEARCHES = 3;

  private final JavaIndex index;
  private final JavaBuild plain;
  private final List<Probe> probes;
  private final Map<Check, String> unobservable = new HashMap<>();

  /** The outcome of one compilation: a build, or else why there is none. */
  private record Compilation(@Nullable JavaBuild build, Map<Check, String> blamed, String reason) {}

  Probing(JavaIndex index, JavaBuild plain, List<Probe> probes) {
    this.index = index;
    this.plain = plain;
    this.probes = List.copyOf(probes);
  }

  /** Whether the Verifier reports to a probe, so that the copy need not. */
  static boolean needsNoCode(Probe probe, JavaBuild build) {
    return isOfVerifier(probe) && probe.construct().map(build::shows).orElse(true);
  }

  /** Whether a probe is at a nondet call, and asks only that a run gets there. */
  static boolean isOfVerifier(Probe probe) {
    return probe.kind() == Probe.Kind.UNSEEN_INPUT
        || ((probe.kind() == Probe.Kind.RETURN || probe.kind() == Probe.Kind.ENTER)
            && probe.conditions().isEmpty()
            && probe.construct().orElseThrow() instanceof Construct.Call call
            && call.nondetType().isPresent());
  }

  JavaExecutable executable(JavaGoal goal) throws IOException {
    List<Integer> coded = new ArrayList<>();
    for (int i = 0; i < probes.size(); i++) {
      // No run gets to a file that the program does not need.
      if (!needsNoCode(probes.get(i), plain)
          && plain.fileNumbers.containsKey(probes.get(i).line().file())) {
        coded.add(i);
      }
    }
    JavaBuild build = coded.isEmpty() ? plain : build(coded);
    return new JavaExecutable(build, goal, probes, Map.copyOf(unobservable));
  }

  private JavaBuild build(List<Integer> coded) throws IOException {
    try (Javac originals = plain.draft.parseOriginals()) {
      if (!originals.analyze()) {
        String reason = "the program does not compile: " + originals.problems().get(0).message();
        coded.forEach(probe -> unobservable.put(new Check(probe, Check.ALWAYS), reason));
        return plain;
      }
      Bindings bindings = new Bindings(originals, plain.draft.surveys().size());
      Map<Integer, TypedUnit> units = new HashMap<>();
      int searches = 0;
      while (true) {
        Compilation attempt = attempt(coded, originals, units, bindings);
        if (attempt.build != null) {
          return attempt.build;
        }
        if (!attempt.blamed.isEmpty()
            && !unobservable.keySet().containsAll(attempt.blamed.keySet())) {
          unobservable.putAll(attempt.blamed);
          continue;
        }
        int fitting = 0;
        for (int failing = coded.size(); failing - fitting > 1; ) {
          int middle = (fitting + failing) / 2;
          if (attempt(coded.subList(0, middle), originals, units, bindings).build != null) {
            fitting = middle;
          } else {
            failing = middle;
          }
        }
        int end = ++searches > MAX_SEARCHES ? coded.size() : fitting + 1;
        for (int probe : coded.subList(fitting, end)) {
          unobservable.put(new Check(probe, Check.ALWAYS), attempt.reason);
        }
      }
    }
  }

  private Compilation attempt(
      List<Integer> coded, Javac originals, Map<Integer, TypedUnit> units, Bindings bindings)
      throws IOException {
    Map<Integer, List<Patch>> patches = new HashMap<>();
    for (int number : coded) {
      if (!unobservable.containsKey(new Check(number, Check.ALWAYS))) {
        int file = requireNonNull(plain.fileNumbers.get(probes.get(number).line().file()));
        TypedUnit unit = units.computeIfAbsent(file, key -> new TypedUnit(originals, key));
        ProbeCode code = new ProbeCode(number, probes.get(number), unit, unobservable);
        patches.computeIfAbsent(file, key -> new ArrayList<>()).addAll(code.patches());
      }
    }
    if (patches.values().stream().allMatch(List::isEmpty)) {
      return new Compilation(plain, Map.of(), "");
    }
    List<Copy> copies = plain.draft.copies(patches);
    try (Javac javac = plain.draft.parse(copies)) {
      if (javac.analyze()) {
        Map<Check, String> impure = SideEffects.in(javac, copies);
        if (!impure.isEmpty() || !bindings.areKeptBy(new Bindings(javac, copies.size()))) {
          return new Compilation(null, impure, "a probe there would change what a name stands for");
        }
      }
      List<TaskClass> classes = javac.generate().orElse(null);
      if (classes != null) {
        JavaBuild build =
            new JavaBuild(index, plain.draft, copies, classes, plain.purity.objectTexts);
        return new Compilation(build, Map.of(), "");
      }
      String reason = "no probe fits there: " + javac.problems().get(0).message();
      return new Compilation(null, blame(javac.problems(), copies), reason);
    }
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
