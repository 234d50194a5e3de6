package io.github.witnesskit.replay.jvm.purity;

import io.github.witnesskit.replay.jvm.compile.TaskClass;
import io.github.witnesskit.replay.jvm.copy.ProgramDraft;
import io.github.witnesskit.replay.jvm.copy.Survey;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tells from the classes that a run has loaded whether another run could differ. */
public final class Purity {
  private static final Set<String> HANDING_OVER =
      Set.of("orElseThrow", "setStackTrace", "fillInStackTrace");

  private final Map<String, String> openUses;
  private final ProgramDraft draft;
  private final List<TaskClass> classes;
  private final Map<String, TaskClass> byName = new HashMap<>();

  private final Set<String> created = new HashSet<>();
  private boolean canHalt;
  private boolean handsOverThrowables;

  public Purity(ProgramDraft draft, List<TaskClass> classes, Map<String, String> openUses) {
    this.openUses = openUses;
    this.draft = draft;
    this.classes = classes;
    for (TaskClass compiled : classes) {
      byName.put(compiled.name(), compiled);
      for (TaskClass.Reference used : compiled.references()) {
        if (used.name().equals("<init>")) {
          created.add(used.owner());
        }
        canHalt |= used.owner().equals("java.lang.Runtime") && used.name().equals("halt");
        handsOverThrowables |=
            HANDING_OVER.contains(used.name()) || used.owner().startsWith("java.util.concurrent.");
      }
    }
  }

  /** See {@link OpenUses}. */
  public Map<String, String> openUses() {
    return openUses;
  }

  /** Whether the program calls a constructor of a class. */
  public boolean creates(String className) {
    return created.contains(className);
  }

  public boolean canHalt() {
    return canHalt;
  }

  /** Whether the JDK may throw what the program has made. */
  public boolean handsOverThrowables() {
    return handsOverThrowables;
  }

  /**
   * Why another run may differ.
   *
   * @param loaded the indices of the classes that the run has loaded; null if that is not known
   */
  public Optional<String> open(int @Nullable [] loaded) {
    int[] numbers =
        Objects.requireNonNullElseGet(loaded, () -> IntStream.range(0, classes.size()).toArray());
    for (int number : numbers) {
      Optional<String> reason = open(classes.get(number));
      if (reason.isPresent()) {
        return reason;
      }
    }

    // A constant is copied into the classes that use it, so its own need not be loaded.
    return draft.surveys().stream()
        .filter(Survey::hasUndecodableLiteral)
        .findFirst()
        .map(survey -> survey.file().name() + " has a literal of unknown encoding");
  }

  private Optional<String> open(TaskClass compiled) {
    if (compiled.file() < 0) {
      return Optional.empty();
    }
    Survey survey = draft.surveys().get(compiled.file());
    if (survey.readsArguments() && isEntry(survey)) {
      return Optional.of("main uses its arguments");
    }
    return Optional.ofNullable(openUses.get(compiled.name()))
        .map(use -> compiled.name() + " uses " + use + ", which is not listed as closed");
  }

  /** The main class may inherit its {@code main}. */
  private boolean isEntry(Survey survey) {
    TaskClass main = byName.get(draft.mainClass());
    if (main == null || !main.declares("main([Ljava/lang/String;)V")) {
      return true;
    }
    return draft.surveys().get(main.file()).equals(survey);
  }
}
