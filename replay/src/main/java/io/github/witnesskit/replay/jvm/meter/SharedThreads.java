package io.github.witnesskit.replay.jvm.meter;

import io.github.witnesskit.replay.jvm.compile.TaskClass;
import io.github.witnesskit.replay.jvm.network.LocalApi;
import java.util.List;

/** Tells whether one thread can make all the runs of a program. */
final class SharedThreads {
  /** How the names start of those members of the {@link LocalApi} that outlast a run. */
  private static final List<String> LASTING =
      List.of(
          "java.lang.InheritableThreadLocal.",
          "java.lang.Process",
          "java.lang.Runtime.",
          "java.lang.ScopedValue",
          "java.lang.System.",
          "java.lang.Thread",
          "java.util.Locale.setDefault",
          "java.util.Timer.",
          "java.util.concurrent.",
          "java.util.stream.Gatherers.",
          "java.util.stream.StreamSupport.");

  /** The same for those among them that do not. */
  private static final List<String> PASSING =
      List.of(
          "java.lang.Runtime.getRuntime",
          "java.lang.Runtime.halt",
          "java.lang.System.arraycopy",
          "java.lang.System.currentTimeMillis",
          "java.lang.System.err",
          "java.lang.System.exit",
          "java.lang.System.identityHashCode",
          "java.lang.System.lineSeparator",
          "java.lang.System.nanoTime",
          "java.lang.System.out",
          "java.util.concurrent.atomic.");

  private SharedThreads() {}

  /** Whether a program starts no thread, and changes neither its own nor the JVM's settings. */
  static boolean suit(List<TaskClass> program) {
    for (TaskClass compiled : program) {
      if (compiled.declares("finalize()V")) {
        return false;
      }
      for (String supertype : compiled.supertypes()) {
        if (lasts(supertype, "")) {
          return false;
        }
      }
      for (TaskClass.Reference used : compiled.references()) {
        if (lasts(used.owner(), used.name())) {
          return false;
        }
      }
    }
    return LocalApi.covers(program);
  }

  private static boolean lasts(String owner, String name) {
    if (name.startsWith("parallel")) {
      return true;
    }
    String member = owner + "." + name;
    return LASTING.stream().anyMatch(member::startsWith)
        && PASSING.stream().noneMatch(member::startsWith);
  }
}
